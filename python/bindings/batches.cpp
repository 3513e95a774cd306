// Fills arrays that have a row for each maze of a source, on many threads.
#include <cstring>

#include "mazemark/distinct.hpp"
#include "mazemark/goal_field.hpp"
#include "mazemark/optimal.hpp"
#include "mazemark/search/search.hpp"
#include "mazemark/symmetry.hpp"
#include "rows.hpp"

namespace mazemark::python {
namespace {

using enum GoalField::Extent;

/// Calls `visit(cell, index)` in reading order.
template <class Visit>
void for_each_cell(const Grid& grid, Visit visit) {
  std::size_t index = 0;
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) visit(Cell{row, col}, index++);
  }
}

struct Collection {
  Array<bool> walls;
  Array<std::int32_t> starts;
  Array<std::int32_t> goals;
  std::vector<std::string> ids;
  Filter filter{};

  void put(std::uint64_t index, const Maze& maze) {
    const auto& [grid, start, goal, moves] = maze.instance;
    write_cell_bytes(*grid, 0, 1,
                     reinterpret_cast<char*>(row_of(walls, index, grid->size().cells()).data()));
    if (walls.shape(walls.ndim() - 1) != static_cast<std::size_t>(grid->width()))
      throw InputError("an array holds mazes of one size, but maze {} has another", index);
    std::memcpy(row_of(starts, index, 2).data(), &start, sizeof start);
    std::memcpy(row_of(goals, index, 2).data(), &goal, sizeof goal);
    ids[index] = maze.id();
    if (index == 0) filter = maze.filter;
  }
};

/// Returns the mazes' ids and their filter.
nb::tuple collect(const Source& source, const Array<bool>& walls, const Array<std::int32_t>& starts,
                  const Array<std::int32_t>& goals, bool is_unique, unsigned threads) {
  const auto mazes = std::make_shared<Collection>(
      Collection{walls, starts, goals, std::vector<std::string>(source.size())});
  interruptibly([=](const std::stop_token& stop) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> draws(is_unique ? source.size() : 0);
    Distinct distinct(source, stop);
    const auto put = [&](std::uint64_t index, const Maze& maze) {
      mazes->put(index, maze);
      if (!is_unique) return;
      draws[index] = {std::get<MazeId>(maze.origin).draw.redraws,
                      canonical_hash(*maze.instance.grid)};
    };
    const auto settle = [&](std::uint64_t index) {
      if (!is_unique) return;
      const auto [redraws, hash] = draws[index];
      if (const auto other = distinct.replacement(index, redraws, hash)) mazes->put(index, *other);
    };
    load_all(source, put, settle, stop, {.threads = threads});
  });
  return nb::make_tuple(mazes->ids, to_string(mazes->filter));
}

void lengths(const Source& source, const Array<double>& out, unsigned threads) {
  fill_rows(source, threads, [out](const Instance& maze, std::uint64_t index) {
    const auto cost = optimal_cost(maze);
    row_of(out, index, 1)[0] = cost ? cost->value() : -1;
  });
}

void paths(const Source& source, const std::string& letters, const Array<bool>& out,
           unsigned threads) {
  const solvers::Order order = solvers::parse_order(letters);
  fill_rows(source, threads, [out, order](const Instance& maze, std::uint64_t index) {
    const auto marks = row_of(out, index, maze.grid->size().cells());
    std::ranges::fill(marks, false);
    const Solution solution{Status::found, GoalField(maze, as_far_as_start).path(order)};
    if (solution.path.empty()) return;
    if (const Verdict verdict = check_legality(maze, solution); !verdict.cost)
      throw WorkError("the path of maze {} failed the check: {}", index, verdict.reason);
    for (const Cell cell : solution.path) marks[cell.row * maze.grid->width() + cell.col] = true;
  });
}

template <class Number>
void distances(const Source& source, const Array<Number>& out, unsigned threads) {
  fill_rows(source, threads, [out](const Instance& maze, std::uint64_t index) {
    const auto row = row_of(out, index, maze.grid->size().cells());
    const GoalField field(maze, whole);
    for_each_cell(*maze.grid, [&](Cell cell, std::size_t place) {
      const auto cost = field.cost_from(cell);
      row[place] = static_cast<Number>(cost ? cost->value() : -1);
    });
  });
}

void optimal_moves(const Source& source, const Array<bool>& out, unsigned threads) {
  fill_rows(source, threads, [out](const Instance& maze, std::uint64_t index) {
    const unsigned count = direction_count(maze.moves);
    const auto row = row_of(out, index, count * maze.grid->size().cells());
    const GoalField field(maze, whole);
    for_each_cell(*maze.grid, [&](Cell cell, std::size_t place) {
      for (Direction move = 0; move < count; ++move)
        row[count * place + move] = field.is_optimal(cell, move);
    });
  });
}

void path_counts(const Source& source, const Array<double>& out, unsigned threads) {
  fill_rows(source, threads, [out](const Instance& maze, std::uint64_t index) {
    row_of(out, index, 1)[0] = GoalField(maze, as_far_as_start).path_count();
  });
}

void canonical_hashes(const Source& source, const Array<std::uint64_t>& out, unsigned threads) {
  fill_rows(source, threads, [out](const Instance& maze, std::uint64_t index) {
    row_of(out, index, 1)[0] = canonical_hash(*maze.grid);
  });
}

/// Each row gets the checksum of the maze, and that of its walls alone.
void checksums(const Source& source, const Array<std::uint64_t>& out, unsigned threads) {
  fill_rows(source, threads, [out](const Instance& maze, std::uint64_t index) {
    std::ranges::copy(std::array{checksum_of(maze), maze.grid->checksum()},
                      row_of(out, index, 2).begin());
  });
}

/// Each row gets the maze's height, width and moves.
void shapes(const Source& source, const Array<std::int32_t>& out, unsigned threads) {
  fill_rows(source, threads, [out](const Instance& maze, std::uint64_t index) {
    std::ranges::copy(
        std::array{maze.grid->height(), maze.grid->width(), static_cast<int>(maze.moves)},
        row_of(out, index, 3).begin());
  });
}

}  // namespace

void bind_batches(nb::module_& module) {
  // An array that was converted would be a copy, and what is written to it would be lost.
  const auto out = nb::arg().noconvert();
  const nb::arg any;
  module.def("collect", collect, any, out, out, out, any, any);
  module.def("lengths", lengths, any, out, any);
  module.def("paths", paths, any, any, out, any);
  module.def("distances", distances<std::int32_t>, any, out, any);
  module.def("distances", distances<double>, any, out, any);
  module.def("optimal_moves", optimal_moves, any, out, any);
  module.def("path_counts", path_counts, any, out, any);
  module.def("checksums", checksums, any, out, any);
  module.def("shapes", shapes, any, out, any);
  module.def("canonical_hashes", canonical_hashes, any, out, any);
}

}  // namespace mazemark::python
