// Handing control to the interpreter, and taking it back.
//
// Once the interpreter is exiting, it ends a daemon thread that asks for the GIL by unwinding its
// stack, which C++ frames do not survive. Here such a thread sleeps until the process has ended.
#pragma once

#include <nanobind/nanobind.h>

namespace mazemark::python {

/// Lets go of the GIL for as long as it lives.
class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* state_;
};

/// Python code may let go of the GIL at any point, so all of it is called through this.
nanobind::object call_python(nanobind::handle function, const nanobind::tuple& arguments);

}  // namespace mazemark::python
