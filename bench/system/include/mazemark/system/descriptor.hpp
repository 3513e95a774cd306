#pragma once

#include <unistd.h>

#include <utility>

namespace mazemark::os {

/// An open file, pipe or socket. It is closed when it goes or is replaced.
struct Descriptor {
  Descriptor() = default;
  explicit Descriptor(long opened) : number(static_cast<int>(opened)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number, other.number);
    return *this;
  }
  ~Descriptor() {
    if (number >= 0) ::close(number);
  }

  int number = -1;
};

}  // namespace mazemark::os
