// What the step player's scripts need to replay real searches.
#pragma once

#include <nlohmann/json.hpp>

#include "mazemark/generator.hpp"
#include "mazemark/referee.hpp"

namespace mazemark {

/// All the searches of one page have at most this many events between them.
inline constexpr std::size_t most_events = 4'000'000;

/// In a list of numbers, NaN stands for one that is not known.
using Numbers = std::vector<double>;
/// Long lists reach the scripts in a way that suits each page.
using WriteNumbers = std::function<nlohmann::json(Numbers)>;
/// This is told how many events a search has had. Once it says no, the rest are not recorded.
using HasRoom = std::function<bool(std::size_t events)>;

struct RecordedSearches {
  Results results;
  nlohmann::json data;
};

RecordedSearches record(const Instance& maze, const Lineup& lineup, std::span<const Door> doors,
                        const WriteNumbers& write, const HasRoom& has_room,
                        const std::stop_token& stop = {});

/// Each cell has its cost, in reading order. Flat ground costs 1, and a wall has 0.
Numbers cell_costs(const Grid& grid);
/// Whole numbers are written without a point, which halves their share of a page.
nlohmann::json short_number(double number);

}  // namespace mazemark
