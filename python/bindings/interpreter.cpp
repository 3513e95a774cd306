#include "interpreter.hpp"

#include <thread>

namespace mazemark::python {
namespace {

/// The interpreter is written in C, so all that can unwind from it is the end of this thread.
template <class Call>
auto outlasting_exit(Call call) {
  try {
    return call();
  } catch (...) {
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

}  // namespace

WithoutGil::~WithoutGil() {
  outlasting_exit([this] { PyEval_RestoreThread(state_); });
}

nanobind::object call_python(nanobind::handle function, const nanobind::tuple& arguments) {
  PyObject* const result =
      outlasting_exit([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
  if (result == nullptr) throw nanobind::python_error();
  return nanobind::steal(result);
}

}  // namespace mazemark::python
