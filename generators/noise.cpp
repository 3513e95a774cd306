// Each cell is a wall with the same probability: site percolation.
#include "steps/steps.hpp"

namespace mazemark::generators {
namespace {

constexpr double native_density = 0.3;

Grid scatter(Size size, Density density, Random& random) {
  return scatter_walls(size, density.value_or(native_density), random);
}

}  // namespace

GeneratorKind noise() {
  return {.name = "noise",
          .summary = "each cell is a wall with the density as its chance (native: 0.3)",
          .native_density = native_density,
          .nanoseconds_a_cell = 0.5,
          .make = [](const Arguments&) { return scatter; }};
}

}  // namespace mazemark::generators
