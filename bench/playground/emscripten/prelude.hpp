// Emscripten compiles this once, and reads it before every source.
#pragma once

// xxHash would include this within `extern "C"`, where it does not compile.
#include <emscripten.h>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

// Its standard library cannot read real numbers.
namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  const auto [end, error] = fast_float::from_chars(first, last, value);
  return {end, error};
}

}  // namespace std
