#include "bindings.hpp"
#include "mazemark/provenance.hpp"

namespace mazemark::python {
namespace {

std::string as_keyword(const Remedy& remedy) {
  std::string name = remedy.setting;
  std::ranges::replace(name, '-', '_');
  if (remedy.value.empty()) return name;
  return to_whole(remedy.value) && name != "wall" ? fmt::format("{}={}", name, remedy.value)
                                                  : fmt::format("{}='{}'", name, remedy.value);
}

void set_error(const char* type, const std::string& message) {
  const nb::object error = nb::module_::import_("mazemark.errors").attr(type);
  PyErr_SetObject(error.ptr(), to_python(message).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    set_error("InputError", error.message(as_keyword));
  } catch (const WorkError& error) {
    set_error("WorkError", error.message(as_keyword));
  }
}

}  // namespace

const Catalogue<GeneratorKind>& generators() {
  // It is never destroyed, as work that was interrupted can outlive the interpreter.
  static const auto* const catalogue = new Catalogue(builtin_generators());
  return *catalogue;
}

Moves moves_of(int count) { return count == 4 ? Moves::four : parse_moves(std::to_string(count)); }

nb::str to_python(std::string_view text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::bytearray to_python(const Path& path) {
  return nb::bytearray(path.data(), path.size() * sizeof(Cell));
}

}  // namespace mazemark::python

NB_MODULE(_core, module) {
  using namespace mazemark;
  using namespace mazemark::python;
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("VERSION") = std::string(version());
  module.attr("SOLVERS") = builtin_solvers().names();
  nb::list moves;
  for (const auto [row, col] : steps) moves.append(nb::make_tuple(row, col));
  module.attr("STEPS") = moves;
  module.def("available_cores", available_cores);
  bind_mazes(module);
  bind_sources(module);
  bind_batches(module);
  bind_corpora(module);
  bind_answers(module);
  bind_near_repeats(module);
  bind_solving(module);
}
