// Named algorithms with parameters, chosen by text such as "dfs:order=URDL".
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mazemark/errors.hpp"
#include "mazemark/text.hpp"

namespace mazemark {

struct Parameter {
  std::string name;
  std::string default_value;
  std::string help;
  /// Returns the one spelling of a value, or throws InputError.
  std::function<std::string(std::string_view)> normalise;
  /// These are all of its values, if it has only a few.
  std::vector<std::string> choices{};
};

Parameter fraction_parameter(const std::string& name, double default_value, std::string help);
/// The first of `values` is the default.
Parameter choice_parameter(const std::string& name, const std::vector<std::string>& values,
                           const std::string& help);

/// A value for every parameter of one algorithm.
class Arguments {
 public:
  /// `spelling` is "name" or "name:key=value:key=value".
  Arguments(std::string name, const std::vector<Parameter>& parameters, std::string_view spelling);

  [[nodiscard]] const std::string& text(const std::string& name) const { return values_.at(name); }
  [[nodiscard]] double number(const std::string& name) const;

  /// The name with the parameters that were given, as it appears in results.
  [[nodiscard]] const std::string& label() const { return label_; }
  /// The name with the parameters that differ from their defaults.
  [[nodiscard]] const std::string& identity() const { return identity_; }

 private:
  std::map<std::string, std::string> values_;
  std::string label_;
  std::string identity_;
};

/// An algorithm with its arguments. `Kind` has a `name`, `parameters` and `make(Arguments)`.
template <class Kind>
struct Choice {
  Kind kind;
  Arguments arguments;

  [[nodiscard]] const std::string& label() const { return arguments.label(); }
  [[nodiscard]] auto make() const { return kind.make(arguments); }
};

template <class Kind>
std::vector<std::string> labels_of(const std::vector<Choice<Kind>>& choices) {
  std::vector<std::string> labels(choices.size());
  std::ranges::transform(choices, labels.begin(), &Choice<Kind>::label);
  return labels;
}

template <class Kind>
class Catalogue {
 public:
  Catalogue(std::string noun, std::vector<Kind> kinds) : noun_(std::move(noun)) {
    for (Kind& kind : kinds) add(std::move(kind));
  }

  void add(Kind kind) {
    require_plain_name(kind.name, noun_);
    for (const Kind& known : kinds_) {
      if (lower_case(known.name) == lower_case(kind.name)) {
        throw InputError("there is already a {} named '{}'", noun_, kind.name);
      }
    }
    kinds_.push_back(std::move(kind));
  }

  [[nodiscard]] const std::vector<Kind>& all() const { return kinds_; }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(kinds_.size());
    for (const Kind& kind : kinds_) names.push_back(kind.name);
    return names;
  }

  [[nodiscard]] Choice<Kind> choose(std::string_view spelling) const {
    const Kind& kind = kinds_[parse_name(split(spelling, ":").front(), noun_, names())];
    return {kind, Arguments(kind.name, kind.parameters, spelling)};
  }

  /// Chooses each item of a comma list, and drops repeats.
  [[nodiscard]] std::vector<Choice<Kind>> choose_all(std::string_view list) const {
    std::vector<Choice<Kind>> choices;
    for (const std::string_view item : list_items(list, noun_ + "s")) {
      Choice<Kind> choice = choose(item);
      if (std::ranges::count(choices, choice.label(), &Choice<Kind>::label) == 0)
        choices.push_back(std::move(choice));
    }
    return choices;
  }

 private:
  std::string noun_;
  std::vector<Kind> kinds_;
};

}  // namespace mazemark
