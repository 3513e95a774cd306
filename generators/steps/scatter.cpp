#include "steps.hpp"

namespace mazemark {

Grid scatter_walls(Size size, double chance, Random& random) {
  Grid grid(size);
  for (int row = 0; row < size.height; ++row) {
    for (std::uint64_t& word : grid.row(row)) word = ~random.bits(chance);
    grid.row(row).back() &= grid.last_word_mask();
  }
  return grid;
}

}  // namespace mazemark
