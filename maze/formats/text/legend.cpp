// The legend follows from three things: what people usually mean by a symbol, which symbols occur
// once, and which one makes up the border.
#include "legend.hpp"

#include <algorithm>
#include <cctype>

#include "mazemark/text.hpp"
#include "prices.hpp"
#include "readers.hpp"
#include "readings.hpp"
#include "symbols.hpp"

namespace mazemark::formats {
namespace {

class Inference {
 public:
  Inference(Table& table, const ReadOptions& options)
      : options_(options), all_(survey(table)), prices_(options, all_), rest_(all_) {
    const auto given = [&](std::string_view characters) {
      // The number -1 is one symbol, and says nothing of 1.
      const bool is_one_symbol = std::ranges::count(all_, characters, &Symbol::text) > 0;
      const std::string codes = is_one_symbol ? "" : table.alphabet.codes_of(characters);
      return take_if(rest_, [&](const Symbol& s) {
        return s.text == characters || codes.find(s.code) != std::string::npos;
      });
    };
    const auto marks = characters_of(options.marks);
    if (!marks.empty()) {
      starts_ = given(marks[0]);
      goals_ = given(marks[1]);
      if (starts_.empty() && goals_.empty())
        throw refusal(fmt::format("it has neither of the marks '{}'", excerpt(options.marks)));
    }
    walls_ = given(options.wall);
    // A digit that is given for a folder's matrices leaves its drawings alone.
    const bool has_digits =
        std::ranges::any_of(all_, [](const Symbol& s) { return s.code == '0' || s.code == '1'; });
    are_walls_given_ =
        !options.wall.empty() && (has_digits || (options.wall != "0" && options.wall != "1"));
    if (are_walls_given_ && walls_.empty() && options.wall != "0" && options.wall != "1")
      throw refusal(fmt::format("it has no wall '{}'", excerpt(options.wall)));

    if (!prices_.empty()) take_priced();
    if (marks.empty()) find_marks();
    if (are_walls_given_) return;
    if (prices_.empty()) {
      find_walls(table.rows.size(), table.rows[0].cells.size());
    } else {
      find_walls_by_custom();
    }
  }

  /// Rewrites the rows in `#`, `.`, `S` and `G`.
  void respell(std::vector<Row>& rows) const {
    std::array<char, 256> spelling{};
    spelling.fill('.');
    for (const auto& [symbols, letter] :
         {std::pair{&walls_, '#'}, {&starts_, 'S'}, {&goals_, 'G'}}) {
      for (const Symbol& symbol : *symbols)
        spelling[static_cast<unsigned char>(symbol.code)] = letter;
    }
    for (Row& row : rows) {
      for (char& code : row.cells) code = spelling[static_cast<unsigned char>(code)];
    }
  }

  [[nodiscard]] const Prices& prices() const { return prices_; }

  [[nodiscard]] std::string note() const {
    std::vector<std::string> parts;
    for (const auto& [symbols, role] :
         {std::pair{&walls_, "wall"}, {&rest_, "floor"}, {&starts_, "start"}, {&goals_, "goal"}}) {
      if (!symbols->empty())
        parts.push_back(fmt::format("'{}' is {}", excerpt(text_of(*symbols)), role));
    }
    std::ranges::move(prices_.notes(), std::back_inserter(parts));
    return join(parts, ", ");
  }

  [[nodiscard]] std::string walls() const { return text_of(walls_); }

  /// Whether 0 was taken for floor, and another number for wall, by custom alone.
  [[nodiscard]] bool is_plain_matrix() const {
    return !are_walls_given_ && prices_.empty() && to_real(text_of(walls_)) &&
           text_of(rest_) == "0";
  }

  /// There is none where the options or the usual symbols settle it.
  [[nodiscard]] std::optional<Polarity> polarity() const {
    if (are_walls_given_ || !prices_.empty() || walls_.size() != 1 || rest_.size() != 1)
      return std::nullopt;
    const Symbol& wall = walls_[0];
    const Symbol& floor = rest_[0];
    if (is_plain_matrix()) return Polarity{wall.text, floor.text, true};
    if (wall.text == "#" || floor.leaning() < 0 || wall.is_infinite()) return std::nullopt;
    return Polarity{wall.text, floor.text};
  }

 private:
  /// A map's legend prices S and G. In a typed maze, a single one of them is still a mark.
  void take_priced() {
    const auto priced = take_if(rest_, [&](const Symbol& s) {
      const bool is_mark =
          s.count == 1 && options_.marks.empty() && (s.text == "S" || s.text == "G");
      return prices_.has(s) && !is_mark;
    });
    std::ranges::copy_if(priced, std::back_inserter(walls_),
                         [&](const Symbol& s) { return prices_.is_wall(s); });
    for (const Symbol& symbol : rest_) {
      if (symbol.count > 1 && mark_of(symbol.code) != 0 && symbol.text != "G" && !are_walls_given_)
        throw prices_.missing(symbol);
    }
  }

  /// Beside priced symbols, all but the plainest wall are more likely forgotten prices than walls.
  void find_walls_by_custom() {
    Symbols others = take_if(rest_, [](const Symbol& s) { return s.leaning() >= 0; });
    std::ranges::stable_partition(others, &Symbol::is_classic);
    for (const Symbol& symbol : others) {
      const bool could_be_terrain =
          symbol.leaning() == 0 || std::string_view("Ww=+|").find(symbol.code) != npos;
      if (could_be_terrain || &symbol != others.data()) throw prices_.missing(symbol);
      walls_.push_back(symbol);
    }
  }

  void find_marks() {
    // A letter that fills much of the maze, as T does a forest, is no mark.
    const auto is_letter_for = [&](char role) {
      return [role, this](const Symbol& s) {
        const bool is_bulk = s.count > 4 && all_.size() > 1 && s.count >= all_[1].count;
        return mark_of(s.code) == role && !is_bulk && (s.count == 1 || std::toupper(s.code) != 'F');
      };
    };
    starts_ = take_if(rest_, is_letter_for('S'));
    goals_ = take_if(rest_, is_letter_for('G'));
    take_single_marks();
    const auto is_unlike = [&](const Symbol& s) {
      return std::toupper(s.code) != std::toupper(goals_[0].code);
    };
    if (const auto other = std::ranges::find_if(goals_, is_unlike);
        other != goals_.end() && !options_.goal) {
      throw refusal(fmt::format("line {}: both '{}' and '{}' could mark the goal",
                                other->first_line, goals_[0].text, other->text))
          .advising("name the symbols of the start and the goal with {}", {{"marks"}});
    }
  }

  /// Exactly as many single symbols as there are marks missing must be those marks.
  void take_single_marks() {
    const auto is_once = [](const Symbol& s) { return s.count == 1; };
    for (auto [full, empty] : {std::pair{&goals_, &starts_}, {&starts_, &goals_}}) {
      if (!empty->empty() || full->size() != 2 || !std::ranges::all_of(*full, is_once)) continue;
      if (std::toupper(full->front().code) == std::toupper(full->back().code)) continue;
      // The earlier letter is the start, as in B and E for begin and end.
      const auto [first, second] =
          std::minmax({full->front(), full->back()},
                      [](const auto& a, const auto& b) { return a.code < b.code; });
      starts_ = {first};
      goals_ = {second};
    }
    const auto has_one = [&](char sign) {
      return std::ranges::any_of(rest_,
                                 [&](const Symbol& s) { return s.code == sign && s.count == 1; });
    };
    if (starts_.empty() && goals_.empty() && has_one('+') && has_one('-')) {
      starts_ = take_if(rest_, [](const Symbol& s) { return s.code == '+'; });
      goals_ = take_if(rest_, [](const Symbol& s) { return s.code == '-'; });
    }
    const auto classic = std::ranges::count_if(rest_, &Symbol::is_classic) + std::ssize(walls_);
    const auto is_candidate = [&](const Symbol& s) {
      // The one wall of an open field is no mark.
      const bool is_terrain =
          s.is_classic() ? s.code != '*' || classic < 3
                         : rest_.size() + walls_.size() < 3 && s.leaning() > 0 && starts_.empty();
      return s.could_be_mark() && !is_terrain;
    };
    const std::ptrdiff_t missing = (starts_.empty() ? 1 : 0) + (goals_.empty() ? 1 : 0);
    if (missing == 0 || std::ranges::count_if(rest_, is_candidate) != missing) return;
    Symbols others = rest_;
    Symbols singles = take_if(others, is_candidate);
    rest_ = others;
    if (missing == 2 && singles[1].starts_before(singles[0])) std::swap(singles[0], singles[1]);
    if (starts_.empty()) starts_ = {singles.front()};
    if (goals_.empty()) goals_ = {singles.back()};
  }

  void find_walls(std::size_t height, std::size_t width) {
    const bool has_space = std::ranges::count(rest_, ' ', &Symbol::code) +
                               std::ranges::count(rest_, '.', &Symbol::code) >
                           0;
    if (has_space && std::ranges::count_if(rest_, &Symbol::is_stroke) > 1)
      walls_ = take_if(rest_, &Symbol::is_stroke);
    const Symbols items = take_items();
    const std::size_t most = walls_.empty() ? 2 : 1;
    for (const Symbol& symbol : rest_) {
      if (symbol.count == 1 && symbol.leaning() == 0) throw unknown(symbol);
    }
    if (rest_.size() > most) {
      throw unknown(*std::ranges::min_element(
          rest_, {}, [](const Symbol& s) { return std::pair(s.is_classic(), s.count); }));
    }
    if (walls_.empty() && rest_.size() == 1) {
      if (rest_[0].leaning() == 0)
        throw refusal(fmt::format("'{}' could be wall or floor", excerpt(rest_[0].text)));
      if (rest_[0].leaning() > 0) walls_.swap(rest_);
    }
    if (rest_.size() == 2) choose_wall(std::min(height, width) >= 4);
    rest_.insert(rest_.end(), items.begin(), items.end());
  }

  /// A game's level has a player and an exit among 1s and 0s. Its other letters lie on the floor.
  Symbols take_items() {
    if (text_of(starts_) + text_of(goals_) != "PE") return {};
    const auto is_letter = [](const Symbol& s) { return s.code >= 'A' && s.code <= 'Z'; };
    Symbols terrain = rest_;
    Symbols items = take_if(terrain, is_letter);
    if (text_of(terrain) != "10" && text_of(terrain) != "01") return {};
    rest_ = terrain;
    return items;
  }

  /// Of the two symbols that are left, one is the wall.
  void choose_wall(bool has_room_for_border) {
    // A border has a few doors at most.
    const auto is_border = [&](const Symbol& s, const Symbol& other) {
      return has_room_for_border && 5 * other.on_border <= s.on_border;
    };
    const auto is_wall = [&](const Symbol& s, const Symbol& other) {
      if (s.is_infinite() || other.is_infinite()) return s.is_infinite();
      if (other.code == ' ' && s.code != '.' && s.code != '0') return true;
      if (s.leaning() == other.leaning()) {
        const bool is_bolder = s.code == 'X' && other.code == '*' && !is_border(other, s);
        return is_bolder || (is_border(s, other) && s.code != ' ' && s.code != '.');
      }
      // Custom is not enough against a border of a symbol that has no custom.
      return s.leaning() > other.leaning() && (other.leaning() != 0 || !is_border(other, s));
    };
    for (const std::size_t i : {0, 1}) {
      const Symbol& symbol = rest_[i];
      const Symbol& other = rest_[1 - i];
      if (!is_wall(symbol, other)) continue;
      walls_ = {symbol};
      rest_.erase(rest_.begin() + static_cast<std::ptrdiff_t>(i));
      return;
    }
    throw refusal(fmt::format("either of '{}' and '{}' could be the wall", excerpt(rest_[0].text),
                              excerpt(rest_[1].text)));
  }

  [[nodiscard]] InputError unknown(const Symbol& symbol) const {
    return refusal(
        fmt::format("line {}: unknown character '{}'", symbol.first_line, excerpt(symbol.text)));
  }

  [[nodiscard]] InputError refusal(const std::string& cause) const {
    constexpr std::size_t most_listed = 10;
    std::vector<std::string> listed;
    for (const Symbol& symbol : std::span(all_).first(std::min(all_.size(), most_listed)))
      listed.push_back(fmt::format("'{}' ({})", excerpt(symbol.text), symbol.count));
    return InputError("{}. It has {}{}", cause, join(listed, ", "),
                      all_.size() > most_listed ? " and more" : "");
  }

  const ReadOptions& options_;
  Symbols all_;
  Prices prices_;
  /// These have no other role so far. In the end they are the floor.
  Symbols rest_;
  Symbols walls_;
  Symbols starts_;
  Symbols goals_;
  bool are_walls_given_ = false;
};

/// Pacman's dots are its goals; its capsules and ghosts are floor.
bool translate_pacman(std::vector<Row>& rows) {
  const auto any_has = [&](std::string_view symbols) {
    return std::ranges::any_of(rows, [&](const Row& row) {
      return row.cells.find_first_of(symbols) != std::string::npos;
    });
  };
  const bool dots_are_food = any_has("%") || (any_has(" ") && !any_has("GETBgetb"));
  if (!any_has("Pp") || !any_has(".") || !dots_are_food) return false;
  for (Row& row : rows) {
    for (char& symbol : row.cells) {
      if (symbol == 'o' || symbol == 'G') symbol = ' ';
      if (symbol == '.') symbol = 'G';
      if (symbol == 'p') symbol = 'P';
    }
  }
  return true;
}

Inference inferred(Table& table, const ReadOptions& options) {
  try {
    return {table, options};
  } catch (const InputError& refusal) {
    if (!options.wall.empty() || !options.costs.empty() || !refusal.remedies().empty()) throw;
    throw with_readings(refusal, table, [&](const std::string& wall) {
      ReadOptions tried = options;
      tried.wall = wall;
      Sketch sketch = read_table(table, tried);
      return settle_endpoints(sketch, tried);
    });
  }
}

}  // namespace

Sketch read_table(Table table, const ReadOptions& options) {
  require_even_rows(table.rows);
  checked_size(table.rows[0].cells.size(), table.rows.size());
  const bool is_pacman = options.marks.empty() && options.costs.empty() &&
                         options.wall.find('.') == std::string::npos &&
                         translate_pacman(table.rows);
  ReadOptions settled = options;
  // Dots that fill the maze would otherwise pass for ground.
  if (is_pacman) settled.marks = "PG";
  const Inference legend = inferred(table, settled);
  const std::vector<Row> as_typed = options.costs.empty() ? std::vector<Row>() : table.rows;
  legend.respell(table.rows);
  Sketch sketch = sketch_of(table.rows);
  if (!as_typed.empty()) legend.prices().lay_on(sketch.grid, as_typed);
  sketch.notes.push_back(is_pacman
                             ? "it is a Pacman layout, so 'P' is the start and the dots are goals"
                             : legend.note());
  sketch.polarity = legend.polarity();
  if (legend.is_plain_matrix()) settle_polarity(sketch, options, legend.walls());
  return sketch;
}

}  // namespace mazemark::formats
