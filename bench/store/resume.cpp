#include "resume.hpp"

namespace mazemark {
namespace {

// The work is reckoned from the rows, and not timed, so that a file is always judged alike.
constexpr double most_nanoseconds = 5e9;
constexpr double nanoseconds_a_cell = 10;

class Rechecker {
 public:
  Rechecker(const Manifest& manifest, const Source& source, const Lineup& lineup,
            double nanoseconds)
      : columns_(columns_of(manifest.format)),
        is_sweep_(manifest.plan.sweep() != nullptr),
        reader_(source),
        lineup_(as_of(manifest.format, lineup)),
        repeatable_(repeatable_part_of(lineup_)),
        referee_(repeatable_),
        unspent_(nanoseconds) {}

  void check(const WrittenRows& written) {
    const bool may_solve = unspent_ > 0;
    if (is_sweep_ && !may_solve) return;  // The reader has held its id to the plan.
    const PendingMaze pending = reader_.at(written.index());
    const MazeId* id = std::get_if<MazeId>(&written.origin());
    const Maze maze = pending.load({.first_redraw = id == nullptr ? 0 : id->draw.redraws});
    if (maze.id() != to_string(written.origin()))
      throw written.edited(
          0, "the plan has " + maze.id() + " here; have rows been added, removed or sorted?");
    if (!may_solve) return;
    unspent_ -= nanoseconds_a_cell * static_cast<double>(pending.cells);
    compare(written, maze, referee_.judge(maze.instance, {.shares_grid = maze.shares_grid}));
  }

 private:
  /// The rows of format 1 have the counts of an earlier `jps`.
  static Lineup as_of(int format, Lineup lineup) {
    for (auto& solver : lineup.solvers)
      solver.kind.repeatable = solver.kind.repeatable && (format > 1 || solver.kind.name != "jps");
    return lineup;
  }

  static Lineup repeatable_part_of(Lineup lineup) {
    std::erase_if(lineup.solvers, [](const auto& solver) { return !solver.kind.repeatable; });
    return lineup;
  }

  void compare(const WrittenRows& written, const Maze& maze, const Results& results) {
    static const std::size_t time_column = column_index("time_ns");
    const auto lines = split(written.rows(), "\n");
    const Result* next_result = results.by_solver.data();
    for (std::size_t row = 0; row < lineup_.solvers.size(); ++row) {
      const auto& solver = lineup_.solvers[row];
      const auto fields = split(lines[row], ",");
      const RowSubject subject{maze, results.optimal, solver.label(),
                               solver.kind.repeatable ? next_result++ : nullptr};
      if (solver.kind.repeatable) unspent_ -= to_real(fields[time_column]).value_or(0);
      for (std::size_t i = 0; i < columns_.size(); ++i) {
        const Column& column = columns_[i];
        if (column.scope > (solver.kind.repeatable ? Column::Scope::solver : Column::Scope::maze))
          continue;
        std::string expected;
        column.write(expected, subject);
        if (fields[i] == expected) continue;
        throw written.edited(row, fmt::format("its {} is '{}', not '{}'", column.name,
                                              excerpt(fields[i]), expected));
      }
    }
  }

  std::span<const Column> columns_;
  bool is_sweep_;
  Source::Reader reader_;
  Lineup lineup_;
  Lineup repeatable_;
  Referee referee_;
  double unspent_;
};

}  // namespace

WrittenRows checked_to_the_end(const std::string& path, const Manifest& earlier,
                               const Source& source, const Lineup& lineup, std::size_t files) {
  WrittenRows written(path, earlier);
  WrittenRows unvouched = written;
  while (written.next_maze()) {
    if (written.vouched_mazes() == written.mazes()) unvouched = written;
  }
  Rechecker rechecker(earlier, source, lineup, most_nanoseconds / static_cast<double>(files));
  while (unvouched.next_maze()) rechecker.check(unvouched);
  return written;
}

}  // namespace mazemark
