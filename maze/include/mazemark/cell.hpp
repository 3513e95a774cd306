#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace mazemark {

/// A position counted from the top left, or the difference between two. Sorts in reading order.
struct Cell {
  int row = 0;
  int col = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }
};

/// "(row,col)"
std::string to_string(Cell cell);

/// The cells from start to goal, both included. A solver may leave out those inside a straight or
/// diagonal line.
using Path = std::vector<Cell>;

/// A cell has this many neighbours. `Rules` has the rest of what a move is.
enum class Moves : std::uint8_t { four = 4, eight = 8 };

/// An index into `steps`.
using Direction = unsigned;
inline constexpr Direction right = 0;
inline constexpr Direction down = 1;
inline constexpr Direction left = 2;
inline constexpr Direction up = 3;
inline constexpr Direction down_right = 4;

/// Right, down, left, up, then the diagonal that lies clockwise of each.
inline constexpr std::array<Cell, 8> steps{
    {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};

/// The order in which neighbours are tried. Diagonals follow the straight moves.
using Order = std::array<Direction, 8>;
inline constexpr Order default_order{0, 1, 2, 3, 4, 5, 6, 7};

constexpr unsigned direction_count(Moves moves) { return static_cast<unsigned>(moves); }
constexpr bool is_diagonal(Direction direction) { return direction >= 4; }
constexpr Direction opposite(Direction direction) { return direction ^ 2U; }
/// The step's row and column must be -1, 0 or 1. No step at all gives 8.
constexpr Direction direction_of(Cell step) {
  constexpr auto directions = [] {
    std::array<Direction, 9> table{0, 0, 0, 0, steps.size()};
    for (Direction move = 0; move < steps.size(); ++move)
      table[3 * steps[move].row + steps[move].col + 4] = move;
    return table;
  }();
  return directions[3 * step.row + step.col + 4];
}

}  // namespace mazemark
