#include "mazemark/player.hpp"

#include "mazemark/recording.hpp"

namespace mazemark {
namespace {

constexpr std::string_view page =
#include "page.inc"
    ;
constexpr std::string_view data_slot = "{{data}}";

constexpr int longest_side = 1024;
constexpr std::uint64_t most_cells = 512 * 512;

nlohmann::json as_array(const Numbers& numbers) {
  auto array = nlohmann::json::array();
  for (const double number : numbers) array.push_back(short_number(number));
  return array;
}

/// The text then cannot end its script element, whatever a user has called a file.
std::string inert(const nlohmann::json& json) {
  std::string text;
  for (const char c : json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

void require_playable(Size size) {
  if (size.cells() <= most_cells && std::max(size.width, size.height) <= longest_side) return;
  throw InputError("the step player takes at most {} cells, and {} a side, but the maze is {}",
                   most_cells, longest_side, to_string(size))
      .advising("give {}", {{"picture", "FILE.png"}});
}

PlayerPage record_searches(const std::string& title, const Instance& maze, const Lineup& lineup,
                           std::span<const Door> doors, const std::stop_token& stop) {
  require_playable(maze.grid->size());
  std::size_t total = 0;
  const auto has_room = [&](std::size_t /*events*/) {
    // Any other error would only be a row of this solver's.
    if (++total > most_events) throw Stopped();
    return true;
  };
  try {
    auto [results, data] = record(maze, lineup, doors, as_array, has_room, stop);
    data["title"] = title;
    return {std::move(results),
            std::string(page).replace(page.find(data_slot), data_slot.size(), inert(data))};
  } catch (const Stopped&) {
    if (total <= most_events) throw;
    throw InputError("the searches have over {} events, past the limit of the step player",
                     most_events)
        .advising("give fewer solvers, or {}", {{"max-expanded", "100000"}});
  }
}

}  // namespace mazemark
