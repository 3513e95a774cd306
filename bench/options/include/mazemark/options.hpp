// Options are kept as text and parsed by us, as Boost would wrap -1 and accept nan.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mazemark::cli {

struct Option {
  std::string name;
  /// What help calls its value; empty for a flag.
  std::string value_name;
  std::string help;
  std::optional<std::string> default_value{};
  bool repeatable = false;
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

/// Words that belong to no option are the values of this one, unless a command has another.
inline constexpr const char* positional = "input";

class Options {
 public:
  /// Reads the arguments, then the file named by `--config` for whatever they leave out.
  Options(const std::vector<OptionGroup>& groups, const std::vector<std::string>& arguments,
          const char* positional_name = positional);

  [[nodiscard]] bool given(const std::string& name) const { return given_.contains(name); }
  [[nodiscard]] const std::map<std::string, std::vector<std::string>>& everything_given() const {
    return given_;
  }
  /// Every value that was given.
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  /// The value or its default, with repeats joined by commas.
  [[nodiscard]] std::string text(const std::string& name) const;

  /// `parse(text)`, or nothing if the option was not given.
  template <class Parse>
  [[nodiscard]] auto if_given(const std::string& name, Parse parse) const {
    return given(name) ? std::optional(parse(text(name))) : std::nullopt;
  }

 private:
  std::map<std::string, std::vector<std::string>> given_;
  std::map<std::string, std::string> defaults_;
};

/// Adds words to a line, and breaks it between them to fit 80 columns.
std::string wrapped(std::string line, const std::vector<std::string>& words, std::size_t indent,
                    std::string_view before_break = "");
/// A name, with its description beside it from this column on.
std::string described(std::string_view name, std::string_view description, std::size_t indent);
std::string options_help(const std::vector<OptionGroup>& groups);

}  // namespace mazemark::cli
