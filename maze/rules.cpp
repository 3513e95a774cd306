#include "mazemark/rules.hpp"

#include "mazemark/catalogue.hpp"

namespace mazemark {
namespace {

// These are in the order of their enums.
std::vector<std::string> cut_names() { return {"never", "one", "always"}; }
std::vector<std::string> diagonal_names() { return {"sqrt2", "1"}; }
std::vector<std::string> step_names() { return {"enter", "mean", "mean4"}; }

}  // namespace

std::vector<Parameter> rule_parameters() {
  return {choice_parameter("cut", cut_names(), "the corners of walls that a diagonal may cut"),
          choice_parameter("diagonal", diagonal_names(), "its length"),
          choice_parameter("step", step_names(), "the cells whose terrain a move pays for")};
}

std::string Rules::parameters() const {
  std::vector<std::string> parts;
  if (cut != Cut::never) parts.push_back("cut=" + cut_names()[static_cast<std::size_t>(cut)]);
  if (diagonal != Diagonal::sqrt2)
    parts.push_back("diagonal=" + diagonal_names()[static_cast<std::size_t>(diagonal)]);
  if (step != Step::enter) parts.push_back("step=" + step_names()[static_cast<std::size_t>(step)]);
  return join(parts, ":");
}

Rules parse_rules(std::string_view text, std::string_view parameters) {
  if (!parameters.empty()) return parse_rules(fmt::format("{}:{}", text, parameters));
  if (text.find(',') != std::string_view::npos)
    throw InputError("moves takes no list, as in '{}'; make a run for each", excerpt(text));
  if (text.ends_with(':')) text.remove_suffix(1);  // A row's rules can be empty.
  const std::string_view count = text.substr(0, text.find(':'));
  if (trim(count) != "4" && trim(count) != "8")
    throw InputError("the number of moves must be 4 or 8, not '{}'", excerpt(count));
  Rules rules = trim(count) == "4" ? Moves::four : Moves::eight;
  if (count == text) return rules;

  const Arguments arguments("moves", rule_parameters(), text);
  rules.cut = static_cast<Rules::Cut>(parse_name(arguments.text("cut"), "cut", cut_names()));
  rules.diagonal = static_cast<Rules::Diagonal>(
      parse_name(arguments.text("diagonal"), "diagonal", diagonal_names()));
  rules.step = static_cast<Rules::Step>(parse_name(arguments.text("step"), "step", step_names()));
  if (rules.neighbours == Moves::four && !rules.on_flat_ground().is_plain()) {
    throw InputError("4 moves have no diagonals for {} to apply to",
                     rules.on_flat_ground().parameters())
        .advising("give {}", {{"moves", "8:" + rules.parameters()}});
  }
  if (rules.step == Rules::Step::mean4 && rules.cut != Rules::Cut::never)
    throw InputError("step=mean4 needs cut=never, as a wall has no cost to take the mean of");
  return rules;
}

std::string to_string(Rules rules) {
  return std::to_string(direction_count(rules)) + (rules.is_plain() ? "" : ":") +
         rules.parameters();
}

std::string rules_help() {
  std::string help = "4, or 8 with diagonals, as in 8:cut=always:diagonal=1";
  for (const Parameter& parameter : rule_parameters())
    help += fmt::format("; {} is {}", parameter.name, parameter.help);
  return help + "; the first of each is its default";
}

}  // namespace mazemark
