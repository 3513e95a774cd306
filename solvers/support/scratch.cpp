#include <cstring>

#include "mazemark/search/search_grid.hpp"

namespace mazemark {
namespace {

using Clock = std::chrono::steady_clock;

/// Past this size, most of a buffer's pages may never be used.
constexpr std::size_t most_mapped = std::size_t{3} << 26U;

void map_pages(void* memory, std::size_t size) {
  constexpr std::size_t page = 4096;
  for (std::size_t at = 0; at < size; at += page) static_cast<volatile char*>(memory)[at] = 0;
}

}  // namespace

void* Scratch::bytes(Use use, std::size_t size, std::size_t keep) {
  if (use == Use::marks) are_marks_fresh_ = false;
  Buffer& buffer = buffers_[static_cast<std::size_t>(use)];
  if (size <= buffer.size) return buffer.data.get();
  const auto began = Clock::now();
  if (keep == 0) buffer = {};  // The old and the new are then never held at once.
  Buffer larger{std::make_unique_for_overwrite<std::byte[]>(size), size};  // NOLINT(*-c-arrays)
  if (size <= most_mapped || use == Use::marks) map_pages(larger.data.get(), size);
  if (keep > 0) std::memcpy(larger.data.get(), buffer.data.get(), keep);
  buffer = std::move(larger);
  growing_ += Clock::now() - began;
  return buffer.data.get();
}

void* Scratch::zeros(std::size_t size) {
  if (size <= zeros_size_) return zeros_.get();
  const auto began = Clock::now();
  zeros_.reset();
  zeros_size_ = 0;
  // The pages of a large calloc take no memory until they are touched.
  zeros_.reset(std::calloc(size, 1));
  if (!zeros_) throw std::bad_alloc();
  zeros_size_ = size;
  if (size <= most_mapped) map_pages(zeros_.get(), size);
  growing_ += Clock::now() - began;
  return zeros_.get();
}

void Scratch::release_huge_buffers() {
  for (Buffer& buffer : std::span(buffers_).subspan(1)) {
    if (buffer.size > most_mapped) buffer = {};
  }
  if (zeros_size_ <= most_mapped) return;
  zeros_.reset();
  zeros_size_ = 0;
}

void Scratch::reserve(Size size) {
  const std::size_t needed = solvers::Numbering(size).limit();
  if (needed > buffers_[static_cast<std::size_t>(Use::marks)].size) bytes(Use::marks, needed, 0);
}

void Scratch::keep_marks_of(const std::shared_ptr<const Grid>& grid) {
  if (has_fresh_marks_of(*grid)) return;
  const solvers::SearchGrid unpacked(*grid, *this);
  kept_grid_ = grid;
  kept_address_ = grid.get();
  kept_edits_ = grid->edits();
  are_marks_fresh_ = true;
}

}  // namespace mazemark
