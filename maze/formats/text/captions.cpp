#include "captions.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "heading.hpp"
#include "mazemark/text.hpp"

namespace mazemark::formats {
namespace {

using Words = std::set<std::string_view>;

const Words start_words{"start",  "entry",  "entrance", "source", "src", "begin",
                        "origin", "inicio", "entrada",  "sx",     "sr"};
const Words goal_words{"goal", "end",    "exit",  "finish", "target", "dest", "dst", "destination",
                       "fin",  "salida", "saida", "gx",     "gr",     "ex",   "tx"};
const Words wall_words{"wall", "blocked", "obstacle", "parede", "pared", "mur"};

/// The text is in lower case, and a name such as startRow becomes two words.
std::string plain_words(std::string_view text) {
  std::string plain;
  unsigned char last = ' ';
  for (const unsigned char c : text) {
    if (std::isupper(c) != 0 && std::islower(last) != 0) plain += ' ';
    plain += static_cast<char>(std::tolower(last = c));
  }
  return plain;
}

/// The first two numbers that closely follow one of these words, as in "start position is 4, 5".
Numbers pair_after(const Words& labels, const Words& others,
                   std::span<const std::string_view> tokens) {
  constexpr std::size_t furthest = 5;
  for (; !tokens.empty(); tokens = tokens.subspan(1)) {
    if (!labels.contains(tokens[0])) continue;
    Numbers pair;
    for (const std::string_view token : tokens.subspan(1, std::min(furthest, tokens.size() - 1))) {
      if (others.contains(token)) break;
      if (const auto number = to_whole(token)) pair.push_back(*number);
      if (pair.size() == 2) return pair;
    }
  }
  return {};
}

/// Every "(4, 5)" in the text.
std::vector<Numbers> pairs_in(std::string_view text) {
  std::vector<Numbers> pairs;
  for (const std::string_view piece : split(text, "(")) {
    const std::string_view inside = piece.substr(0, piece.find(')'));
    if (inside != piece && trim(inside, "0123456789 -") == ",") pairs.push_back(numbers_in(inside));
  }
  return pairs;
}

}  // namespace

Stated ends_named_in(Lines captions) {
  Stated stated;
  std::string text;
  for (const Line& line : captions) {
    if (stated.line == 0 && numbers_in(line.text).size() > 1) stated.line = line.number;
    text += plain_words(line.text) + '\n';
  }
  if (stated.line == 0 && !captions.empty()) stated.line = captions[0].number;
  const auto tokens = words(text, " \t\r\n,;:=()[]{}\"'_#.");
  stated.start = pair_after(start_words, goal_words, tokens);
  stated.goal = pair_after(goal_words, start_words, tokens);
  const auto label =
      std::ranges::find_if(tokens, [](auto word) { return start_words.contains(word); });
  stated.is_row_first = !stated.start.empty() && label[1] == "row";
  const auto pairs = pairs_in(text);
  if (stated.start.empty() && stated.goal.empty() && pairs.size() == 2 && pairs[0].size() == 2 &&
      pairs[1].size() == 2)
    return {.line = stated.line, .start = pairs[0], .goal = pairs[1], .is_unlabelled = true};
  return stated;
}

std::string wall_named_in(Lines captions) {
  for (const Line& line : captions) {
    for (const std::string_view clause : split(line.text, ",;\n")) {
      auto tokens = words(clause, " \t\r:=()\"'");
      std::erase_if(tokens, [](auto word) {
        return Words{"is", "a", "an", "means", "-", "//"}.contains(word);
      });
      const auto word = std::ranges::find_if(
          tokens, [](auto token) { return wall_words.contains(lower_case(token)); });
      if (word == tokens.end()) continue;
      if (word != tokens.begin() && word[-1].size() == 1 && word[-1] != "#")
        return std::string(word[-1]);
      if (word + 1 != tokens.end() && word[1].size() == 1) return std::string(word[1]);
    }
  }
  return "";
}

}  // namespace mazemark::formats
