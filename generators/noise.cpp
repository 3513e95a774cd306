// Each cell is a wall with the same probability: site percolation.
#include "steps/spread_noise.hpp"
#include "steps/steps.hpp"

namespace mazemark::generators {
namespace {

constexpr double native_density = 0.3;

double drawn(Density density, double spread, Random& random) {
  const double middle = density.value_or(native_density);
  const double least = std::max(0.0, middle - spread);
  return least + (std::min(1.0, middle + spread) - least) * random.fraction();
}

/// Flips random cells of the kind that is too common. No cell is favoured, so every layout with
/// this many walls is as likely.
void settle_walls(Grid& grid, std::uint64_t wanted, Random& random) {
  const auto cells = static_cast<std::uint32_t>(grid.size().cells());
  for (std::uint64_t walls = cells - grid.open_count(); walls != wanted;) {
    const auto place = static_cast<int>(random.below(cells));
    const Cell cell = grid.size().cell_at(place);
    if (grid.is_open(cell) != (walls < wanted)) continue;
    grid.row(cell.row)[cell.col / 64] ^= 1ULL << cell.col % 64;
    walls = walls < wanted ? walls + 1 : walls - 1;
  }
}

bool is_exact(const Arguments& arguments) { return arguments.text("walls") == "exact"; }

Generate make(const Arguments& arguments) {
  return [spread = arguments.number("spread"), exact = is_exact(arguments)](
             Size size, Density density, Random& random) {
    const double share =
        spread > 0 ? drawn(density, spread, random) : density.value_or(native_density);
    if (spread > 0 && !exact) return SpreadNoise(share, random).grid(size);
    Grid grid = scatter_walls(size, share, random);
    if (exact) settle_walls(grid, walls_at(share, size), random);
    return grid;
  };
}

Screen make_screen(const Arguments& arguments, Size size, Density density) {
  const double spread = arguments.number("spread");
  if (spread == 0 || is_exact(arguments) ||
      std::max(size.width, size.height) > longest_screened_side)
    return {};
  return [=](std::span<Random> randoms, std::uint32_t moves) {
    std::array<SpreadNoise, draws_screened> noises;
    for (std::size_t i = 0; i < noises.size(); ++i)
      noises[i] = {drawn(density, spread, randoms[i]), randoms[i]};
    return count_too_short(noises, size, randoms, moves);
  };
}

}  // namespace

GeneratorKind noise() {
  return {.name = "noise",
          .summary = "each cell is a wall with the density as its chance (native: 0.3)",
          .parameters = {fraction_parameter("spread", 0,
                                            "each maze draws its density from this far each way"),
                         choice_parameter("walls", {"chance", "exact"}, "their number")},
          .native_density = native_density,
          .nanoseconds_a_cell = 0.5,
          .make = make,
          .make_screen = make_screen};
}

}  // namespace mazemark::generators
