#include "mazemark/catalogue.hpp"

#include <span>

namespace mazemark {

Parameter fraction_parameter(const std::string& name, double default_value, std::string help) {
  return {name, fmt::format("{}", default_value), std::move(help), [name](std::string_view text) {
            return fmt::format("{}", parse_real(text, name, 0, 1));
          }};
}

Parameter choice_parameter(const std::string& name, const std::vector<std::string>& values,
                           const std::string& help) {
  return {name, values.front(), fmt::format("{}: {}", help, join(values, ", ")),
          [name, values](std::string_view text) { return values[parse_name(text, name, values)]; },
          values};
}

Arguments::Arguments(std::string name, const std::vector<Parameter>& parameters,
                     std::string_view spelling)
    : label_(name), identity_(std::move(name)) {
  std::vector<std::string> known;
  known.reserve(parameters.size());
  for (const Parameter& parameter : parameters) known.push_back(parameter.name);

  const auto parts = split(spelling, ":");
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const auto sides = split(part, "=");
    const Parameter& parameter = parameters[parse_name(sides[0], label_ + " parameter", known)];
    if (sides.size() != 2) {
      throw InputError("write {}:{}=VALUE, not '{}'", label_, parameter.name, excerpt(spelling));
    }
    if (!values_.emplace(parameter.name, parameter.normalise(trim(sides[1]))).second) {
      throw InputError("'{}' gives {} twice", excerpt(spelling), parameter.name);
    }
  }

  for (const Parameter& parameter : parameters) {
    const auto [entry, defaulted] = values_.emplace(parameter.name, parameter.default_value);
    const std::string suffix = fmt::format(":{}={}", parameter.name, entry->second);
    if (!defaulted) label_ += suffix;
    if (entry->second != parameter.default_value) identity_ += suffix;
  }
}

double Arguments::number(const std::string& name) const { return to_real(text(name)).value(); }

}  // namespace mazemark
