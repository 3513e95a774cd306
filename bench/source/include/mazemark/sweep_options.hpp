// The one table of a sweep's options. The command line, its help, manifests and Python's keywords
// all come from it.
#pragma once

#include <map>
#include <span>

#include "mazemark/sweep.hpp"

namespace mazemark {

/// Options by name, as text. A flag that is set has the value "true".
using OptionValues = std::map<std::string, std::string>;

struct SweepOption {
  enum class Role : std::uint8_t {
    /// It is a list, and the sweep has every combination of the lists.
    axis,
    seed,
    count,
    /// It applies to mazes from files too.
    rules,
    filter,
    /// It changes no maze, and so is not stored.
    effort,
  };

  std::string name;
  Role role;
  /// The help calls a value by this name. A flag has none.
  std::string value_name;
  std::string help;
  std::optional<std::string> default_value;
  /// `what` names the option in an InputError.
  void (*read)(Sweep& sweep, std::string_view text, std::string_view what);
  /// Gives nothing for an option that is not set.
  std::string (*write)(const Sweep& sweep) = nullptr;
};

std::span<const SweepOption> sweep_options();

/// Reads what a user asks for: it fills in the defaults, and holds generators to the catalogue.
/// Errors put the prefix before an option's name.
Sweep requested_sweep(OptionValues values, const Catalogue<GeneratorKind>& generators,
                      std::string_view prefix = "");

OptionValues values_of(const Sweep& sweep);
/// Reads what `values_of` gave, and passes over any other names.
Sweep parse_sweep(const OptionValues& values, std::string_view prefix = "");

}  // namespace mazemark
