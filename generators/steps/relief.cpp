// Gradient noise (Perlin, 1985). Each corner of a coarse lattice has a random slope, and a cell's
// height blends the slopes of the four corners around it.
#include <algorithm>

#include "steps.hpp"

namespace mazemark {

std::vector<float> relief(Size size, int spacing, Random& random) {
  struct Slope {
    double down;
    double across;
  };
  // The lattice is shifted, as every height would be 0 on its corners.
  const int first_row = static_cast<int>(random.below(spacing));
  const int first_col = static_cast<int>(random.below(spacing));
  const std::size_t corners_across = (first_col + size.width) / spacing + 2;
  std::vector<Slope> slopes(corners_across * ((first_row + size.height) / spacing + 2));
  for (Slope& slope : slopes) {
    slope.down = random.fraction() - 0.5;
    slope.across = random.fraction() - 0.5;
  }

  const auto eased = [](double share) { return share * share * (3 - 2 * share); };
  const auto blend = [](double from, double to, double share) {
    return from + (to - from) * share;
  };
  std::vector<float> heights;
  heights.reserve(size.cells());
  for (int row = first_row; row < first_row + size.height; ++row) {
    const double y = (row % spacing + 0.5) / spacing;
    for (int col = first_col; col < first_col + size.width; ++col) {
      const double x = (col % spacing + 0.5) / spacing;
      const auto along = [&](const Slope* pair, double below) {
        return blend(pair[0].down * below + pair[0].across * x,
                     pair[1].down * below + pair[1].across * (x - 1), eased(x));
      };
      const Slope* const above = &slopes[row / spacing * corners_across + col / spacing];
      heights.push_back(static_cast<float>(
          blend(along(above, y), along(above + corners_across, y - 1), eased(y))));
    }
  }
  return heights;
}

}  // namespace mazemark
