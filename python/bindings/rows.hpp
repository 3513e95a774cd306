// Arrays that have a row for each maze of a source.
#pragma once

#include "bindings.hpp"
#include "interruptible.hpp"

namespace mazemark::python {

template <class T>
std::span<T> row_of(const Array<T>& array, std::uint64_t index, std::size_t length) {
  if (array.ndim() == 0 || index >= array.shape(0) || array.size() != array.shape(0) * length)
    throw InputError("an array holds mazes of one size, but maze {} has another", index);
  return {array.data() + index * length, length};
}

/// Each maze has its own row, so `fill(maze, index)` needs no order and no lock.
template <class Fill>
void fill_rows(const Source& source, unsigned threads, Fill fill) {
  interruptibly([source, threads, fill](const std::stop_token& stop) {
    load_all(source, [&](std::uint64_t index, const Maze& maze) { fill(maze.instance, index); }, {},
             stop, {.threads = threads});
  });
}

}  // namespace mazemark::python
