#include "mazemark/written_steps.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "mazemark/text.hpp"

namespace mazemark {
namespace {

using Choices = std::initializer_list<std::string_view>;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

/// A place in a text. What fails to be taken leaves it where it was.
struct Cursor {
  std::string_view text;
  std::size_t at = 0;

  [[nodiscard]] char next() const { return at < text.size() ? text[at] : '\0'; }
  [[nodiscard]] char last() const { return at > 0 ? text[at - 1] : '\0'; }

  /// Gives the place among the choices of the first that fits.
  std::optional<int> take(Choices choices) {
    const auto* const found =
        std::ranges::find_if(choices, [&](auto one) { return text.substr(at).starts_with(one); });
    if (found == choices.end()) return std::nullopt;
    at += found->size();
    return found - choices.begin();
  }
  std::optional<int> take_word(Choices choices) {
    return attempt([&] {
      const auto place = take(choices);
      return is_letter(next()) ? std::nullopt : place;
    });
  }
  void skip(std::string_view characters) {
    at = std::min(text.find_first_not_of(characters, at), text.size());
  }

  template <class Take>
  auto attempt(Take take_it) -> decltype(take_it()) {
    const std::size_t before = at;
    auto taken = take_it();
    if (!taken) at = before;
    return taken;
  }
};

/// A number that is too large to be in any maze becomes one that is just far outside.
std::optional<int> take_coordinate(Cursor& in) {
  constexpr int far = 1'000'000'000;
  int number = far;
  const char* const first = in.text.data() + in.at;
  const char* const end = std::from_chars(first, in.text.data() + in.text.size(), number).ptr;
  in.at += end - first;
  return end == first ? std::nullopt : std::optional(std::clamp(number, -far, far));
}

std::optional<Cell> take_bracketed(Cursor& in) {
  return in.attempt([&]() -> std::optional<Cell> {
    if (!in.take({"(", "[", "{"})) return std::nullopt;
    in.skip(" \t\r\n");
    const auto row = take_coordinate(in);
    in.take({"][", ")("});
    in.skip(" \t\r\n,;");
    const auto col = take_coordinate(in);
    in.skip(" \t\r\n");
    return row && col && in.take({")", "]", "}"}) ? std::optional(Cell{*row, *col}) : std::nullopt;
  });
}

std::optional<Cell> take_bare(Cursor& in) {
  const auto take_named = [&](Choices names) {
    in.attempt([&] {
      in.skip(" \r\n\"'");
      return in.take_word(names);
    });
    in.skip(" =:\"'");
    return is_digit(in.next()) ? take_coordinate(in) : std::nullopt;
  };
  if (!is_digit(in.next()) && !is_letter(in.next())) return std::nullopt;
  return in.attempt([&]() -> std::optional<Cell> {
    const auto first = in.last() == '.' ? std::nullopt : take_named({"row", "col", "r", "x"});
    in.skip(" \t,;");
    const auto second =
        in.next() == ':' ? std::nullopt : take_named({"column", "col", "row", "c", "y"});
    Cursor after = in;
    const bool is_fraction = after.take({"."}) && is_digit(after.next());
    return first && second && !is_fraction ? std::optional(Cell{*first, *second}) : std::nullopt;
  });
}

std::optional<Cell> take_ending_line(Cursor& in) {
  const auto skip_words = [&] {
    in.at = std::min(in.text.find_first_of("0123456789\n", in.at), in.text.size());
  };
  const auto first = is_digit(in.next()) && in.last() != '.' ? take_coordinate(in) : std::nullopt;
  if (!first) return std::nullopt;
  skip_words();
  const auto second = in.last() == '.' ? std::nullopt : take_coordinate(in);
  skip_words();
  return second && !is_digit(in.next()) ? std::optional(Cell{*first, *second}) : std::nullopt;
}

std::optional<int> take_count(Cursor& in) {
  if (const auto place = in.take_word({"one", "two", "three", "four", "five", "six", "seven",
                                       "eight", "nine", "ten", "eleven", "twelve"}))
    return *place + 1;
  return in.attempt([&] {
    const auto count = is_digit(in.next()) ? take_coordinate(in) : std::nullopt;
    return count < 1000 ? count : std::nullopt;
  });
}

bool take_unit(Cursor& in) {
  return in.attempt([&] {
    in.take({" more"});
    if (!in.take({" time", " step", " cell", " square", " space", " tile", " unit", " row",
                  " column", " move"}))
      return false;
    in.take({"s"});
    return !is_letter(in.next());
  });
}

bool take_times_sign(Cursor& in) {
  return in.attempt([&] {
    in.take({" "});
    if (!in.take({"x", "×", "*"})) return false;
    in.take({" "});
    return true;
  });
}

std::optional<Cell> take_direction(Cursor& in) {
  const auto place = in.take({"right", "down", "left", "up", "east", "south", "west", "north"});
  return place ? std::optional(steps[*place % 4]) : std::nullopt;
}

/// With diagonals, two words that are joined are one move, as in "down-right".
std::optional<Cell> take_move(Cursor& in, bool has_diagonals) {
  auto move = take_direction(in);
  if (!move) return std::nullopt;
  const auto across = in.attempt([&] {
    in.take({"-", "_"});
    const auto other = has_diagonals ? take_direction(in) : std::nullopt;
    return other && (other->row == 0) != (move->row == 0) ? other : std::nullopt;
  });
  in.take({"wards", "ward"});
  Cursor after = in;
  if (is_letter(in.next()) && !(take_times_sign(after) && is_digit(after.next())))
    return std::nullopt;
  return *move + across.value_or(Cell{});
}

std::optional<int> take_count_before(Cursor& in) {
  return in.attempt([&] {
    const auto count = take_count(in);
    if (count && take_times_sign(in)) return count;
    if (count && !take_unit(in)) in.take({" more"});
    return in.take({" to the ", " straight ", " "}) ? count : std::nullopt;
  });
}

void take_count_after(Cursor& in, WrittenStep& step) {
  const auto take_with_unit = [&] {
    const auto count = take_count(in);
    if (!in.take({"x", "×"})) take_unit(in);
    return count;
  };
  step.count = in.attempt([&] { return take_times_sign(in) ? take_count(in) : std::nullopt; });
  if (!step.count)
    step.count = in.attempt([&] {
      return in.take({" by ", " for ", " another ", " "}) ? take_with_unit() : std::nullopt;
    });
  if (const auto place = step.count ? std::nullopt : in.take_word({" once", " twice", " thrice"}))
    step.count = *place + 1;
  if (step.count) return;
  step.count = in.attempt([&] {
    if (!in.take({" (", "("})) return std::optional<int>();
    take_times_sign(in);
    const auto count = take_with_unit();
    return in.take({")"}) ? count : std::nullopt;
  });
  step.may_be_total = step.count.has_value();
}

/// It looks a few words ahead for "to (4, 5)".
std::optional<Cell> target_after(Cursor in) {
  for (int words = 0; words < 5 && in.take({" "}) && !take_direction(in); ++words) {
    if (Cursor to = in; to.take({"to ", "until ", "reach "})) {
      if (const auto cell = take_bracketed(to)) return cell;
    }
    in.skip("abcdefghijklmnopqrstuvwxyz");
  }
  return std::nullopt;
}

bool take_word_step(Cursor& in, bool has_diagonals, WrittenStep& step) {
  step.count = take_count_before(in);
  const auto move = take_move(in, has_diagonals);
  if (!move) return false;
  step.value = *move;
  if (!step.count) take_count_after(in, step);
  if (!step.count) step.target = target_after(in);
  return true;
}

bool take_arrow(Cursor& in, WrittenStep& step) {
  const auto place = in.take({"→", "↓", "←", "↑", "↘", "↙", "↖", "↗", "➡", "⬇", "⬅", "⬆"});
  if (!place) return false;
  step.value = steps[*place % 8];
  step.count = in.attempt([&] { return take_times_sign(in) ? take_count(in) : std::nullopt; });
  return true;
}

/// The text "DR D R" has a diagonal. In "DRRD", each letter can only be a move of its own.
void take_letters(Cursor& in, bool has_diagonals, std::vector<WrittenStep>& found) {
  const std::size_t begin = in.at;
  const std::size_t before = found.size();
  const bool counts_first = is_digit(in.next());
  const auto take_number = [&] {
    if (!counts_first) in.take({"x", "×"});
    const auto count = is_digit(in.next()) ? take_count(in) : std::nullopt;
    if (counts_first) in.take({"x", "×"});
    return count;
  };
  std::array<bool, 2> has_alphabet{};
  while (true) {
    WrittenStep step{.begin = in.at, .count = counts_first ? take_number() : std::nullopt};
    const auto place = in.take({"R", "D", "L", "U", "E", "S", "W", "N"});
    if (!place) break;
    has_alphabet[*place / 4] = true;
    if (!counts_first) step.count = take_number();
    std::tie(step.value, step.end) = std::pair(steps[*place % 4], in.at);
    found.push_back(step);
  }
  const bool is_other_word =
      is_letter(in.next()) || in.next() == '_' || (has_alphabet[0] && has_alphabet[1]);
  if (is_other_word) found.resize(before);
  if (!has_diagonals || found.size() != before + 2 || in.at != begin + 2) return;
  const Cell sum = found[before].value + found.back().value;
  if (sum.row == 0 || sum.col == 0) return;
  found.pop_back();
  found.back() = {begin, in.at, sum};
}

bool take_step(Cursor& in, StepForm form, bool has_diagonals, WrittenStep& step) {
  if (form == StepForm::word) return take_word_step(in, has_diagonals, step);
  if (form == StepForm::arrow) return take_arrow(in, step);
  const auto cell = form == StepForm::bare_cell          ? take_bare(in)
                    : form == StepForm::cell_ending_line ? take_ending_line(in)
                                                         : take_bracketed(in);
  step.value = cell.value_or(Cell{});
  return cell.has_value();
}

}  // namespace

std::vector<WrittenStep> steps_in(std::string_view text, StepForm form, bool has_diagonals) {
  const std::string lowered = form == StepForm::letter ? std::string(text) : lower_case(text);
  const bool needs_word_start = form != StepForm::bracketed_cell && form != StepForm::arrow;
  std::vector<WrittenStep> found;
  for (Cursor in{lowered}; in.at < text.size();) {
    WrittenStep step{.begin = in.at};
    const bool may_begin = !needs_word_start || (!is_letter(in.last()) && !is_digit(in.last()));
    if (may_begin && form == StepForm::letter) {
      // The "S" of "IT'S" is no move.
      const bool is_in_word = in.last() == '\'' && in.at > 1 && is_letter(text[in.at - 2]);
      if (!is_in_word) take_letters(in, has_diagonals, found);
    } else if (may_begin && in.attempt([&] { return take_step(in, form, has_diagonals, step); })) {
      step.end = in.at;
      found.push_back(step);
    }
    in.at = std::max(in.at, step.begin + 1);
  }
  return found;
}

}  // namespace mazemark
