// Which moves exist, and what they cost. The judge and the solvers each apply these rules in code
// of their own, so that neither can hide a fault of the other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mazemark/cell.hpp"
#include "mazemark/cost.hpp"

namespace mazemark {

struct Rules {
  /// A diagonal may cut the corners of no wall, of one wall, or of two.
  enum class Cut : std::uint8_t { never, one, always };
  /// This is the length of a diagonal.
  enum class Diagonal : std::uint8_t { sqrt2, one };
  /// On terrain, a move costs its length times the cost of the cell that it enters, or the mean of
  /// its two cells, or, for a diagonal, the mean of the four cells around it.
  enum class Step : std::uint8_t { enter, mean, mean4 };

  constexpr Rules(Moves moves = Moves::four, Cut corners = Cut::never,
                  Diagonal length = Diagonal::sqrt2, Step price = Step::enter)
      : neighbours(moves), cut(corners), diagonal(length), step(price) {}
  /// Code that needs to know only the directions can take the rules as Moves.
  constexpr operator Moves() const { return neighbours; }

  /// Plain rules have every parameter at its default.
  [[nodiscard]] constexpr bool is_plain() const { return *this == neighbours; }
  /// Without terrain, these rules mean the same.
  [[nodiscard]] constexpr Rules on_flat_ground() const { return {neighbours, cut, diagonal}; }
  /// A diagonal needs this many of the two cells beside it to be open.
  [[nodiscard]] constexpr int open_sides_needed() const { return 2 - static_cast<int>(cut); }
  /// Whether all that can be reached can be reached by straight moves alone.
  [[nodiscard]] constexpr bool keeps_regions() const { return cut != Cut::always; }
  [[nodiscard]] constexpr bool has_unit_lengths() const {
    return neighbours == Moves::four || diagonal == Diagonal::one;
  }
  /// If every move costs 1, a path's cost is its number of moves.
  [[nodiscard]] constexpr bool has_unit_costs(Ground ground) const {
    return has_unit_lengths() && ground == Ground::flat;
  }
  [[nodiscard]] constexpr bool has_whole_costs(Ground ground) const {
    return has_unit_lengths() &&
           (ground == Ground::flat || (ground == Ground::whole && step == Step::enter));
  }
  [[nodiscard]] constexpr Length length_of(Direction move) const {
    return is_diagonal(move) && diagonal == Diagonal::sqrt2 ? Length{0, 1} : Length{1, 0};
  }
  /// These are the parameters that differ from their defaults, as in "cut=always:diagonal=1".
  [[nodiscard]] std::string parameters() const;

  friend constexpr auto operator<=>(const Rules&, const Rules&) = default;
  friend constexpr bool operator==(const Rules&, const Rules&) = default;
  friend constexpr bool operator==(Rules rules, Moves plain) { return rules == Rules(plain); }

  Moves neighbours;
  Cut cut;
  Diagonal diagonal;
  Step step;
};

/// Reads text such as "4" or "8:cut=always". Files keep the parameters apart from the number, so
/// they can be given apart. Throws InputError.
Rules parse_rules(std::string_view text, std::string_view parameters = "");
std::string to_string(Rules rules);
/// This explains that text, for a program's help.
std::string rules_help();
struct Parameter;
/// These are `cut`, `diagonal` and `step`, in that order.
std::vector<Parameter> rule_parameters();

}  // namespace mazemark
