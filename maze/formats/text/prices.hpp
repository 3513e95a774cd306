// What the symbols of one typed maze cost, by the user's legend.
#pragma once

#include "cost_legend.hpp"
#include "legend.hpp"

namespace mazemark::formats {

class Prices {
 public:
  /// The symbols are all those of the maze. Both arguments must outlive this.
  Prices(const ReadOptions& options, const Symbols& symbols);

  [[nodiscard]] bool empty() const { return costs_.empty(); }

  /// Takes the symbols that have a price out of the floor, so that none passes for a mark.
  void take_priced(Legend& legend, bool are_walls_given) const;
  /// Beside priced symbols, all but the plainest wall are more likely forgotten prices than walls.
  void take_plain_wall(Legend& legend) const;

  /// The rows must still be in the maze's own symbols.
  void lay_on(Grid& grid, std::span<const Row> rows) const;

  /// Says what each open symbol costs.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  [[nodiscard]] bool has(const Symbol& symbol) const { return costs_.contains(symbol.text); }
  [[nodiscard]] bool is_wall(const Symbol& symbol) const;
  [[nodiscard]] InputError missing(const Symbol& symbol) const;

  const ReadOptions& options_;
  const Symbols& symbols_;
  CostLegend costs_;
};

}  // namespace mazemark::formats
