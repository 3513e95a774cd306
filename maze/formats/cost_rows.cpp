#include "cost_rows.hpp"

#include <algorithm>
#include <cmath>

#include "cost_legend.hpp"
#include "mazemark/formats.hpp"
#include "mazemark/terrain.hpp"
#include "mazemark/text.hpp"
#include "text/symbols.hpp"

namespace mazemark::formats {

CostRows::CostRows(const ReadOptions& options)
    : walls_(cost_in(options.wall) ? std::vector<std::string_view>{options.wall}
                                   : characters_of(options.wall)),
      marks_(characters_of(options.marks)) {}

std::optional<CostRows::PricedCell> CostRows::cell_in(std::string_view text) const {
  if (std::ranges::count(walls_, text) > 0) return {{'#', Terrain::wall}};
  if (const auto mark = std::ranges::find(marks_, text); mark != marks_.end())
    return {{mark == marks_.begin() ? 'S' : 'G', 1}};
  if (const auto number = cost_in(text)) return {{'.', cost_or_wall(*number)}};
  if (is_plain_wall(text) || text == "∞") return {{'#', Terrain::wall}};
  if (is_floor_symbol(text)) return {{'.', 1}};
  if (text.size() == 1 && marks_.empty() && mark_of(text[0]) != 0) return {{mark_of(text[0]), 1}};
  return std::nullopt;
}

void CostRows::add(std::string_view text) {
  const auto cell = cell_in(text);
  // Only G may mark several goals. Another letter among them is more likely terrain.
  const bool is_odd_goal = cell && cell->role == 'G' && marks_.empty() && !goal_.empty() &&
                           (goal_ != "g" || lower_case(text) != "g");
  if (cell && cell->role == 'G') goal_ = lower_case(text);
  if (cell && !is_odd_goal) return push(*cell);
  const auto& [line, cells] = rows_.back();
  if (text.empty())
    fail(line, "cell {} is empty; write its cost, or 0 for a wall", cells.size() + 1);
  throw error_at(line, "unknown value '{}' in cell {}", excerpt(text), cells.size() + 1)
      .advising("write a number there, or name it with {} or {}", {{"wall"}, {"marks"}});
}

void CostRows::add(double number) {
  const bool is_wall = walls_.size() == 1 && cost_in(walls_[0]) == number;
  push({'.', is_wall ? Terrain::wall : cost_or_wall(number)});
}

void CostRows::push(PricedCell cell) {
  auto& [line, cells] = rows_.back();
  if (std::isnan(cell.cost))
    fail(line, "cell {} is NaN; write its cost, or 0 for a wall", cells.size() + 1);
  cells += cell.role;
  costs_.push_back(cell.cost);
}

Sketch CostRows::sketch() const {
  Sketch sketch = sketch_of(rows_);
  lay_cell_costs(sketch.grid, costs_.data());
  sketch.notes.emplace_back("the numbers are costs, and 0, negative numbers and inf are wall");
  sketch.prefers_corners = true;
  return sketch;
}

}  // namespace mazemark::formats
