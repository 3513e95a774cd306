// The symbols that a maze is typed in, and what people usually mean by them.
#pragma once

#include <algorithm>
#include <functional>

#include "alphabet.hpp"

namespace mazemark::formats {

struct Symbol {
  char code = 0;
  std::string text;
  std::uint64_t count = 0;
  std::size_t first_line = 0;
  Cell first_place{};
  /// A caption calls it the wall.
  bool is_named_wall = false;

  /// How strongly custom speaks for its being a wall or, below 0, floor.
  [[nodiscard]] int leaning() const;
  /// These are walls or floor even where they occur once, unless a mark is missing.
  [[nodiscard]] bool is_classic() const;
  /// Whether it is a stroke of a line drawing.
  [[nodiscard]] bool is_stroke() const;
  /// Most punctuation that occurs once is more likely a slip of the hand.
  [[nodiscard]] bool could_be_mark() const;
};
using Symbols = std::vector<Symbol>;

/// The most frequent symbol comes first.
Symbols survey(const Table& table);

template <class Predicate>
Symbols take_if(Symbols& symbols, Predicate wanted) {
  const auto rest = std::ranges::stable_partition(symbols, std::not_fn(wanted));
  Symbols taken(rest.begin(), rest.end());
  symbols.erase(rest.begin(), rest.end());
  return taken;
}

std::string text_of(const Symbols& symbols, std::string_view separator = "");
/// A sentence that counts each symbol.
std::string census_of(Symbols symbols);
bool has_any(const Symbols& symbols, std::string_view codes);

bool is_wall_symbol(std::string_view symbol);
/// Beside costs, the other usual walls could be terrain, as W is water.
bool is_plain_wall(std::string_view symbol);
bool is_floor_symbol(std::string_view symbol);

/// Gives `S` for a letter that usually marks a start, `G` for one that marks a goal, or else 0.
char mark_of(char letter);

}  // namespace mazemark::formats
