#include "mazemark/written_steps.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "cursor.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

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
    if (!in.take({"x", "×", "*", "^"})) return false;
    in.take({" "});
    return true;
  });
}

/// Takes the count of "R3", "R x3" or "R^3".
std::optional<int> take_factor(Cursor& in) {
  return in.attempt(
      [&] { return is_digit(in.next()) || take_times_sign(in) ? take_count(in) : std::nullopt; });
}

/// Takes the count of "3R" or "3 × R".
std::optional<int> take_multiplier(Cursor& in) {
  const auto count = is_digit(in.next()) && !is_digit(in.last()) ? take_count(in) : std::nullopt;
  if (count) take_times_sign(in);
  return count;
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

/// Takes a key of JSON or of a Python dict, whose first quote is already taken.
bool take_key(Cursor& in, Choices names) {
  return in.attempt([&] {
    if (!in.take_word(names) || !in.take({"\":", "':"})) return false;
    in.skip(" ");
    return true;
  });
}

/// A record has one move and its count, as in {"steps": 2, "move": "up"}, {"up": 2} or ("up", 2).
/// The move must fill its quotes, or the count would be that of a whole path.
bool take_record(Cursor& in, bool has_diagonals, WrittenStep& step) {
  if (in.last() != '"' && in.last() != '\'') return false;
  const Choices counts{"steps", "count", "times", "distance", "length", "repeat", "cells", "n"};
  const auto take_next_key = [&](Choices names) {
    return in.attempt([&] {
      in.skip(", \t\r\n");
      return in.take({"\"", "'"}) && take_key(in, names);
    });
  };
  auto count = take_key(in, counts) ? take_count(in) : std::nullopt;
  if (count && !(take_next_key({"direction", "dir", "move", "action"}) && in.take({"\"", "'"})))
    return false;
  const auto letter = in.take_word({"r", "d", "l", "u", "e", "s", "w", "n"});
  const auto move = letter ? steps[*letter % 4] : take_move(in, has_diagonals);
  if (!move || !in.take({"\"", "'"})) return false;
  if (!count) {
    // The key "r" is rather a row.
    const bool is_named = take_next_key(counts) || (!letter && in.take({":"}));
    in.skip(", ");
    count = take_count(in);
    if (!count || (!is_named && in.next() != ')' && in.next() != ']')) return false;
  }
  std::tie(step.value, step.count) = std::pair(*move, count);
  return true;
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
  step.count = take_factor(in);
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
  if (in.attempt([&] { return take_record(in, has_diagonals, step); })) return true;
  auto move = in.attempt([&] { return take_move(in, has_diagonals); });
  if (!move) step.count = take_count_before(in);
  if (step.count) move = take_move(in, has_diagonals);
  if (!move) return false;
  step.value = *move;
  // Most moves are followed at once by the next.
  if (Cursor after = in; after.take({" ", ", "}) && take_direction(after)) return true;
  if (!step.count) take_count_after(in, step);
  if (!step.count) step.target = target_after(in);
  return true;
}

bool take_arrow(Cursor& in, WrittenStep& step) {
  step.count = take_multiplier(in);
  const auto place = in.take({"→", "↓", "←", "↑", "↘", "↙", "↖", "↗", "➡", "⬇", "⬅", "⬆"});
  if (!place) return false;
  step.value = steps[*place % 8];
  if (!step.count) step.count = take_factor(in);
  return true;
}

/// The text "DR D R" has a diagonal. In "DRRD", each letter can only be a move of its own.
void take_letters(Cursor& in, bool has_diagonals, std::vector<WrittenStep>& found,
                  std::size_t most) {
  const std::size_t begin = in.at;
  const std::size_t before = found.size();
  const bool counts_first = is_digit(in.next());
  unsigned alphabets = 0;
  while (found.size() < most) {
    WrittenStep step{.begin = in.at, .count = counts_first ? take_multiplier(in) : std::nullopt};
    const auto place = in.take({"R", "D", "L", "U", "E", "S", "W", "N", "r", "d", "l", "u"});
    if (!place) break;
    alphabets |= 1U << *place / 4;
    if (!counts_first) step.count = take_factor(in);
    std::tie(step.value, step.end) = std::pair(steps[*place % 4], in.at);
    found.push_back(step);
  }
  if (found.size() >= most) return;
  if (is_letter(in.next()) || in.next() == '_' || !std::has_single_bit(alphabets))
    found.resize(before);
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

/// Adds the steps that begin here, and tells whether there are any.
bool take_steps(Cursor& in, StepForm form, bool has_diagonals, std::vector<WrittenStep>& found,
                std::size_t most = SIZE_MAX) {
  const std::size_t before = found.size();
  WrittenStep step{.begin = in.at};
  if (form == StepForm::letter) {
    take_letters(in, has_diagonals, found, most);
  } else if (take_step(in, form, has_diagonals, step)) {
    step.end = in.at;
    found.push_back(step);
  }
  in.at = found.size() > before ? found.back().end : step.begin;
  return found.size() > before;
}

/// Takes one sign or word that may stand between steps. None of them can set two paths side by side
/// as a choice, as "or" and "/" do.
bool take_separator(Cursor& in, StepForm form) {
  constexpr std::string_view signs = " \t\r\n,;.->\"'`*$\\()[]{}";
  const bool is_minus =
      has_cells(form) && in.next() == '-' && is_digit(Cursor{in.text, in.at + 1}.next());
  if (!is_minus && signs.find(in.next()) != std::string_view::npos) return ++in.at > 0;
  if (in.last() == '`' && in.take_word({"json", "python", "text"})) return true;
  return in.take_word({"then", "and", "boxed"}) ||
         take_key(in, {"answer", "path", "moves", "move", "direction", "dir", "action"});
}

/// The numbers of a list that begins with "1." would otherwise pass for counts or cells.
std::string without_numbering(std::string text) {
  std::size_t at = text.find_first_not_of(" \t\r\n");
  if (at == std::string::npos || !Cursor{text, at}.take({"1. ", "1) "})) return text;
  const std::string mark = text.substr(at + 1, 2);
  for (int item = 1;; ++item) {
    const std::string label = std::to_string(item) + mark;
    if (at = text.find(label, at); at == std::string::npos) return text;
    text.replace(at, label.size(), label.size(), ',');
  }
}

}  // namespace

std::vector<WrittenStep> steps_in(std::string_view text, StepForm form, bool has_diagonals,
                                  std::size_t most) {
  const std::string lowered = form == StepForm::letter ? std::string(text) : lower_case(text);
  const bool needs_word_start = form != StepForm::bracketed_cell && form != StepForm::arrow;
  std::vector<WrittenStep> found;
  for (Cursor in{lowered}; in.at < text.size() && found.size() < most;) {
    // The "S" of "IT'S" is no move.
    const bool is_in_word =
        is_letter(in.last()) || is_digit(in.last()) ||
        (form == StepForm::letter && in.last() == '\'' && in.at > 1 && is_letter(text[in.at - 2]));
    if ((needs_word_start && is_in_word) || !take_steps(in, form, has_diagonals, found, most))
      ++in.at;
  }
  return found;
}

std::optional<WrittenPath> sole_path_in(std::string_view text, bool has_diagonals) {
  using enum StepForm;
  const std::string cased = without_numbering(std::string(text));
  const std::string lowered = lower_case(cased);
  for (const StepForm form : {word, letter, bracketed_cell, bare_cell, arrow}) {
    WrittenPath path{form, {}};
    Cursor in{form == letter ? cased : lowered};
    // One arrow may lead from a step to the next. Any other would be a move in another form.
    for (std::size_t last_led_from = 0;;) {
      in.skip(" ,\n");
      if (take_steps(in, form, has_diagonals, path.steps) || take_separator(in, form)) continue;
      if (last_led_from == path.steps.size() || !in.take({"→"})) break;
      last_led_from = path.steps.size();
    }
    if (in.at == text.size() && !path.steps.empty()) return path;
  }
  return std::nullopt;
}

}  // namespace mazemark
