#include "bindings.hpp"
#include "interpreter.hpp"
#include "mazemark/provenance.hpp"
#include "mazemark/system/file.hpp"
#include "mazemark/system/machine.hpp"

namespace mazemark::python {
namespace {

void set_error(const char* type, const Error& error) {
  const nb::module_ errors = nb::module_::import_("mazemark.errors");
  nb::list parts;
  parts.append(to_python(error.what()));
  parts.append(error.advice());
  for (const auto& [setting, value] : error.remedies())
    parts.append(call_python(errors.attr("Remedy"), nb::make_tuple(setting, to_python(value))));
  const nb::object kind = errors.attr(type);
  PyErr_SetObject(kind.ptr(), call_python(kind, nb::tuple(parts)).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    set_error("InputError", error);
  } catch (const WorkError& error) {
    set_error("WorkError", error);
  } catch (const std::filesystem::filesystem_error& error) {
    set_error("InputError", InputError("{}: {}", error.path1().string(), error.code().message()));
  } catch (const os::ReaderGone&) {
    PyErr_SetNone(PyExc_BrokenPipeError);
  }
}

/// Gives what each built-in solver's counts are of, by its name.
std::map<std::string, std::string> counted_by_solvers() {
  std::map<std::string, std::string> counted;
  const auto solvers = builtin_solvers();
  for (const SolverKind& kind : solvers.all()) counted[kind.name] = kind.counted;
  return counted;
}

/// Gives the defaults of each built-in generator and terrain, by its name.
std::map<std::string, std::map<std::string, std::string>> generator_parameters() {
  std::map<std::string, std::map<std::string, std::string>> defaults;
  const auto add = [&](const auto& catalogue) {
    for (const auto& kind : catalogue.all()) {
      for (const Parameter& parameter : kind.parameters)
        defaults[kind.name][parameter.name] = parameter.default_value;
    }
  };
  add(generators());
  add(terrain_kinds());
  return defaults;
}

void bind_rules(nb::module_& module) {
  nb::enum_<Ground>(module, "Ground", nb::is_arithmetic())
      .value("flat", Ground::flat)
      .value("whole", Ground::whole)
      .value("real", Ground::real);
  nb::class_<Rules>(module, "Rules")
      .def("__init__",
           [](Rules* rules, std::string_view text, std::string_view parameters) {
             new (rules) Rules(parse_rules(text, parameters));
           })
      .def("__str__", [](Rules rules) { return to_string(rules); })
      .def_prop_ro("moves", [](Rules rules) { return direction_count(rules); })
      .def_prop_ro("parameters", &Rules::parameters)
      .def_prop_ro("has_diagonals", [](Rules rules) { return rules.neighbours == Moves::eight; })
      .def_prop_ro("keeps_regions", &Rules::keeps_regions)
      .def("has_unit_costs", &Rules::has_unit_costs)
      .def("has_whole_costs", &Rules::has_whole_costs);
  module.def("steps", [] {
    std::vector<std::pair<int, int>> pairs;
    pairs.reserve(steps.size());
    for (const auto [row, col] : steps) pairs.emplace_back(row, col);
    return pairs;
  });
}

}  // namespace

const Catalogue<GeneratorKind>& generators() {
  static const auto catalogue = builtin_generators();
  return catalogue;
}

nb::str to_python(std::string_view text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

std::vector<nb::str> to_python(const std::vector<std::string>& texts) {
  std::vector<nb::str> converted;
  converted.reserve(texts.size());
  for (const std::string& text : texts) converted.push_back(to_python(text));
  return converted;
}

nb::bytearray to_python(const Path& path) {
  return nb::bytearray(path.data(), path.size() * sizeof(Cell));
}

}  // namespace mazemark::python

/// The linker sends the module's static destructors here, where they are dropped. Work that was
/// interrupted, or that a daemon thread began, may still use those objects while the process exits.
extern "C" int __wrap___cxa_atexit(void (* /*destroy*/)(void*), void* /*object*/,
                                   void* /*module*/) {
  return 0;
}

NB_MODULE(_core, module) {
  using namespace mazemark;
  using namespace mazemark::python;
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("VERSION") = std::string(version());
  module.def("counted_by_solvers", counted_by_solvers);
  module.def("ignores_goal",
             [](std::string_view label) { return ignores_goal(builtin_solvers().choose(label)); });
  module.def("printable", [](const nb::bytes& text) {
    return printable({text.c_str(), text.size()});
  });
  module.def("did_you_mean", [](const nb::bytes& text, const std::vector<std::string>& names) {
    return did_you_mean({text.c_str(), text.size()}, names);
  });
  module.def("generator_parameters", generator_parameters);
  module.def("available_cores", os::granted_cores);
  bind_rules(module);
  bind_mazes(module);
  bind_sources(module);
  bind_batches(module);
  bind_images(module);
  bind_corpora(module);
  bind_store(module);
  bind_answers(module);
  bind_near_repeats(module);
  bind_solving(module);
  bind_planning(module);
}
