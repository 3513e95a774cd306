#include <cstring>

#include "mazemark/search/search_grid.hpp"

namespace mazemark {

void* Scratch::bytes(Use use, std::size_t size, std::size_t keep) {
  if (use == Use::marks) are_marks_fresh_ = false;
  Buffer& buffer = buffers_[static_cast<std::size_t>(use)];
  if (size > buffer.size) {
    if (keep == 0) buffer = {};  // The old and the new are then never held at once.
    Buffer larger{std::make_unique_for_overwrite<std::byte[]>(size), size};  // NOLINT(*-c-arrays)
    if (keep > 0) std::memcpy(larger.data.get(), buffer.data.get(), keep);
    buffer = std::move(larger);
  }
  return buffer.data.get();
}

void* Scratch::zeros(std::size_t size) {
  if (size > zeros_size_) {
    zeros_.reset();
    zeros_size_ = zeros_mapped_ = 0;
    // The pages of a large calloc take no memory until they are touched.
    zeros_.reset(std::calloc(size, 1));
    if (!zeros_) throw std::bad_alloc();
    zeros_size_ = size;
  }
  return zeros_.get();
}

void Scratch::reserve_zeroed(std::size_t size) {
  // Past this size, most of the pages would never be used.
  constexpr std::size_t most_mapped = 1U << 26U;
  constexpr std::size_t page = 4096;
  auto* const pages = static_cast<volatile char*>(zeros(size));
  for (; size <= most_mapped && zeros_mapped_ < size; zeros_mapped_ += page)
    pages[zeros_mapped_] = 0;
}

void Scratch::reserve(Size size) {
  const std::size_t needed = solvers::Numbering(size).limit();
  if (needed > buffers_[static_cast<std::size_t>(Use::marks)].size) {
    std::memset(bytes(Use::marks, needed, 0), 0, needed);
  }
}

void Scratch::keep_marks_of(const std::shared_ptr<const Grid>& grid) {
  if (has_fresh_marks_of(*grid)) return;
  const solvers::SearchGrid unpacked(*grid, *this);
  kept_grid_ = grid;
  kept_address_ = grid.get();
  are_marks_fresh_ = true;
}

}  // namespace mazemark
