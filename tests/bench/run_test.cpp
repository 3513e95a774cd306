#include "mazemark/run.hpp"

#include <gtest/gtest.h>

#include <atomic>

#include "mazemark/formats.hpp"
#include "mazemark/sweep.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

Mazes open_rooms(std::vector<Size> sizes, std::uint64_t count) {
  return mazes_of({{builtin_generators().choose("noise")}, std::move(sizes), {0.0}, count}).mazes;
}

/// Runs a `bfs` whose answers are tampered with. Returns its status and both lengths.
std::string run_broken(const std::function<void(Solution&)>& tamper) {
  auto catalogue = builtin_solvers();
  catalogue.add({.name = "broken",
                 .summary = "wrong on purpose",
                 .with_four_moves = Promise::lowest_cost,
                 .make = [&](const Arguments&) -> Solve {
                   return [&](const Instance& maze, const SearchContext&) {
                     Solution solution = solve("bfs", maze);
                     tamper(solution);
                     return solution;
                   };
                 }});
  Mazes mazes = open_rooms({{3, 3}}, 1);
  const std::string out = ::testing::TempDir() + "mazemark-broken.csv";
  std::string warning;
  const RunTally tally = run(
      mazes,
      {.lineup = {{catalogue.choose("broken")}}, .destination = {out, Output::IfExists::replace}},
      {.warn = [&](const std::string& text) { warning = text; }});
  EXPECT_EQ(tally.failed_rows, 1);
  EXPECT_NE(warning.find("mazemark solve --maze noise/3x3/0/corners/s1/n0"), std::string::npos);
  const std::string csv = read_file(out);
  const auto fields = split(split(csv, "\n").at(1), ",");
  return fmt::format("{},{},{}", fields.at(14), fields.at(15), fields.at(16));
}

TEST(Run, MarksBrokenSolvers) {
  EXPECT_EQ(run_broken([](Solution& s) { s.path.erase(s.path.begin() + 1); }), "invalid,,4");
  EXPECT_EQ(run_broken([](Solution& s) { s.path.pop_back(); }), "invalid,,4");
  EXPECT_EQ(run_broken([](Solution& s) { s = {Status::no_path}; }), "invalid,,4");
  EXPECT_EQ(run_broken([](Solution& s) {
              s.path.insert(s.path.begin(), {{0, 0}, {0, 1}});
            }),
            "invalid,,4");
  EXPECT_EQ(run_broken([](Solution&) { throw std::runtime_error("oops"); }), "crashed,,4");
}

TEST(Pipeline, CommitsInOrderUpToAFailure) {
  Mazes mazes = open_rooms({{3, 3}}, 50'000);
  std::uint64_t committed = 0;
  std::uint64_t failed_batch = 0;
  const Work work = [&](std::span<const PendingMaze> batch, unsigned) -> Commit {
    if (batch.front().index <= 30'000 && 30'000 <= batch.back().index) {
      failed_batch = batch.front().index;
      throw WorkError("no");
    }
    return [&, batch] {
      for (const PendingMaze& maze : batch) ASSERT_EQ(maze.index, committed++);
    };
  };
  EXPECT_THROW(process_in_order(mazes, {}, {.threads = 5}, {}, work), WorkError);
  EXPECT_EQ(committed, failed_batch);
}

TEST(Pipeline, BoundsTheCellsInFlight) {
  constexpr std::uint64_t limit = 3'000'000;
  Mazes mazes = open_rooms({{5, 5}, {1000, 1000}, {7, 7}, {1500, 1500}}, 200);
  std::atomic<std::uint64_t> in_flight = 0;
  std::uint64_t committed = 0;
  const Work work = [&](std::span<const PendingMaze> batch, unsigned) -> Commit {
    for (const PendingMaze& maze : batch) {
      EXPECT_LE(in_flight += maze.cells, limit);
      maze.load();
    }
    return [&, batch] {
      for (const PendingMaze& maze : batch) in_flight -= maze.cells;
      committed += batch.size();
    };
  };
  process_in_order(mazes, {}, {8, limit}, {}, work);
  EXPECT_EQ(committed, 800);
}

}  // namespace
}  // namespace mazemark::testing
