// A maze whose cells are written as their costs.
#pragma once

#include "sketch.hpp"

namespace mazemark::formats {

class CostRows {
 public:
  explicit CostRows(const ReadOptions& options);

  /// Whether the text is a number, a wall, a mark or other floor.
  [[nodiscard]] bool is_cell(std::string_view text) const { return cell_in(text).has_value(); }

  void begin_row(std::size_t line) { rows_.push_back({line, ""}); }
  /// Both throw InputError for what is no cell.
  void add(std::string_view text);
  void add(double number);

  [[nodiscard]] Sketch sketch() const;

 private:
  struct PricedCell {
    /// It is `#`, `.`, `S` or `G`.
    char role;
    double cost;
  };
  [[nodiscard]] std::optional<PricedCell> cell_in(std::string_view text) const;
  void push(PricedCell cell);

  std::vector<std::string_view> walls_;
  std::vector<std::string_view> marks_;
  std::string goal_;
  std::vector<Row> rows_;
  std::vector<double> costs_;
};

}  // namespace mazemark::formats
