// mazemark._core, the private module under the Python API. Its types are in _core.pyi.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "mazemark/run.hpp"

namespace mazemark::python {

namespace nb = nanobind;

template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

void bind_mazes(nb::module_& module);
void bind_sources(nb::module_& module);
void bind_batches(nb::module_& module);
void bind_corpora(nb::module_& module);
void bind_answers(nb::module_& module);
void bind_near_repeats(nb::module_& module);
void bind_solving(nb::module_& module);

const Catalogue<GeneratorKind>& generators();
Moves moves_of(int count);
/// A path comes as bytes, since it need not be UTF-8.
inline std::string path_in(const nb::bytes& path) { return {path.c_str(), path.size()}; }
/// Messages can quote users' files, which need not be UTF-8.
nb::str to_python(std::string_view text);
/// The rows and columns, as 32-bit numbers.
nb::bytearray to_python(const Path& path);

}  // namespace mazemark::python
