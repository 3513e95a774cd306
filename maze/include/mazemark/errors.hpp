#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace mazemark {

/// Bad usage or a bad input file: exit status 2.
struct InputError : std::runtime_error {
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// The request was sound but the work failed: exit status 3.
struct WorkError : std::runtime_error {
  template <class... Args>
  explicit WorkError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace mazemark
