#include "posthoc.hpp"

#include <nlohmann/json.hpp>

#include "mazemark/errors.hpp"

namespace mazemark::cli {

using OrderedJson = nlohmann::ordered_json;

PosthocTrace::PosthocTrace(const Instance& maze) : maze_(maze), at_goal_(maze.goal) {
  add("source", maze.start);
  add("destination", maze.goal);
}

void PosthocTrace::push_back(const Event& event) {
  constexpr std::array types{"generating", "updating", "expanding", "closing", "backtracking"};
  if (event.cell == maze_.goal) at_goal_ = event;
  add(types.at(static_cast<std::size_t>(event.kind)), event);
}

void PosthocTrace::add(std::string_view type, const Event& event) {
  constexpr std::size_t most_bytes = 1U << 30U;
  if (events_.size() > most_bytes)
    throw WorkError("the trace is past the limit of 1 GiB").advising("give {}", {{"max-expanded"}});
  const auto id_of = [&](Cell cell) { return cell.row * maze_.grid->width() + cell.col; };
  OrderedJson json{
      {"type", type}, {"id", id_of(event.cell)}, {"x", event.cell.col}, {"y", event.cell.row}};
  if (event.parent) json["pId"] = id_of(*event.parent);
  if (event.g) json["g"] = *event.g;
  if (event.h) json["h"] = *event.h;
  if (event.g) json["f"] = *event.g + event.h.value_or(0);
  events_ += (events_.empty() ? "\n" : ",\n") + json.dump();
}

std::string PosthocTrace::finish(bool is_found) && {
  if (is_found) add("end", at_goal_);
  const OrderedJson square{
      {"$", "rect"},
      {"x", "${{ $.x }}"},
      {"y", "${{ $.y }}"},
      {"width", 1},
      {"height", 1},
      {"fill",
       "${{ ({source: '#009e73', destination: '#d55e00', generating: '#e69f00', "
       "updating: '#e69f00', expanding: '#cc79a7'})[$.type] ?? '#56b4e9' }}"}};
  return R"({"version":"1.4.0","views":{"main":[)" + square.dump() + R"(]},"events":[)" + events_ +
         "\n]}\n";
}

}  // namespace mazemark::cli
