#include <cstring>

#include "mazemark/search/search_grid.hpp"

namespace mazemark {

void* Scratch::bytes(Use use, std::size_t size, std::size_t keep) {
  Buffer& buffer = buffers_[static_cast<std::size_t>(use)];
  if (size > buffer.size) {
    if (keep == 0) buffer = {};  // so that the old and the new are never held at once
    Buffer larger{std::make_unique_for_overwrite<std::byte[]>(size), size};  // NOLINT(*-c-arrays)
    if (keep > 0) std::memcpy(larger.data.get(), buffer.data.get(), keep);
    buffer = std::move(larger);
  }
  return buffer.data.get();
}

void Scratch::reserve(Size size) {
  const std::size_t needed = solvers::Numbering(size).limit();
  if (needed > buffers_[static_cast<std::size_t>(Use::marks)].size) {
    std::memset(bytes(Use::marks, needed, 0), 0, needed);
  }
}

}  // namespace mazemark
