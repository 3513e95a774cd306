#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mazemark/catalogue.hpp"
#include "mazemark/grid.hpp"
#include "mazemark/random.hpp"

namespace mazemark {

/// The share of cells that are wall; empty for the generator's native one.
using Density = std::optional<double>;

/// This is called from many threads at once. All chance must come from the Random it is given.
using Generate = std::function<Grid(Size, Density, Random&)>;

/// A quick look at draws with `random` endpoints, from the Randoms that would make them. It counts
/// those at the front that surely have no path, or one of fewer straight moves than these.
using Screen = std::function<std::size_t(std::span<Random>, std::uint32_t moves)>;
/// A screen gets this many at once, so that the processor can work on several side by side.
inline constexpr std::size_t draws_screened = 16;

/// A door was dug from one room to the next. Both are given as cells.
struct Door {
  Cell from;
  Cell to;
};

/// Decides where `corners` are.
enum class Layout : std::uint8_t {
  /// No structure: the top-left and bottom-right cells, forced open.
  field,
  /// A wall border and open cells at odd rows and columns: the first and last of those.
  lattice,
  /// The first and last cell of the largest region.
  caves,
};

struct GeneratorKind {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters{};
  Layout layout = Layout::field;
  /// At native density and without braiding, one path joins any two cells.
  bool perfect = false;
  /// At any density its open cells are one region, so none need be sought.
  bool one_region = false;
  /// It has this where `native` stands for one fixed density.
  Density native_density{};
  /// This limits an algorithm whose time grows with the square of the longer side.
  std::uint64_t longest_side = max_side;
  /// This is a rough figure. Filters use it to bound their work without a clock.
  double nanoseconds_a_cell = 8;
  std::function<Generate(const Arguments&)> make;
  /// If this is set, it gives a screen for the settings that have one. No maze depends on it.
  std::function<Screen(const Arguments&, Size, Density)> make_screen{};
  /// A carved generator has this. It gives the doors in order, from the Random that makes the maze.
  std::function<std::vector<Door>(const Arguments&, Size, Random&)> list_doors{};
};

Catalogue<GeneratorKind> builtin_generators();

}  // namespace mazemark
