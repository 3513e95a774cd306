// Each cell is a wall with the same probability: site percolation.
#include "mazemark/generator.hpp"

namespace mazemark::generators {
namespace {

constexpr double native_density = 0.3;

Grid scatter(Size size, Density density, Random& random) {
  Grid grid(size);
  for (int row = 0; row < size.height; ++row) {
    for (std::uint64_t& word : grid.row(row)) word = ~random.bits(density.value_or(native_density));
    grid.row(row).back() &= grid.last_word_mask();
  }
  return grid;
}

}  // namespace

GeneratorKind noise() {
  return {.name = "noise",
          .summary = "each cell is a wall with the density as its chance (native: 0.3)",
          .make = [](const Arguments&) { return scatter; }};
}

}  // namespace mazemark::generators
