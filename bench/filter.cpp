#include "mazemark/filter.hpp"

#include "mazemark/errors.hpp"
#include "mazemark/optimal.hpp"
#include "mazemark/shortest.hpp"

namespace mazemark {
namespace {

// A test that passes one draw in n fails 30n times running with probability e^-30.
constexpr std::uint64_t safety_factor = 30;
constexpr std::uint64_t enough_draws = safety_factor * 10'000;
constexpr std::uint64_t fewest_draws = 16;

}  // namespace

bool Filter::passes(const Instance& instance) const {
  const auto cost = optimal_cost(instance);
  if (!cost) return false;
  const double length = cost->value();
  return length >= min_length.value_or(length) && length <= max_length.value_or(length) &&
         (!unique_path || has_one_shortest_path(instance));
}

void Filter::describe(Plan& plan) const {
  if (solvable) plan["solvable"] = "true";
  if (min_length) plan["min-length"] = fmt::format("{}", *min_length);
  if (max_length) plan["max-length"] = fmt::format("{}", *max_length);
  if (unique_path) plan["unique-path"] = "true";
}

void Quest::pass() {
  odds_.draws += failures_ + 1;
  ++odds_.passes;
}

void Quest::fail(const std::function<std::string()>& maze_id) {
  ++failures_;
  const std::uint64_t passes = odds_.passes;
  const std::uint64_t usual_draws = passes == 0 ? 0 : odds_.draws / passes;
  if (failures_ < fewest_draws + safety_factor * usual_draws) return;
  if (failures_ < enough_draws && std::chrono::steady_clock::now() - began_ < patience_) return;

  const std::uint64_t draws = odds_.draws + failures_;
  throw WorkError(
      "gave up on {}: none of its {} draws {}. The pass rate for these settings is {} in {} "
      "({:.2g}%). Ask for less{}",
      maze_id(), failures_, demand_, passes, draws,
      100 * static_cast<double>(passes) / static_cast<double>(draws),
      failures_ < enough_draws ? ", or give more --patience" : "");
}

}  // namespace mazemark
