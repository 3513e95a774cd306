// The engine, with no file in sight.
#include "mazemark/run.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "mazemark/planner.hpp"
#include "mazemark/sweep.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

Source open_rooms(std::vector<Size> sizes, std::uint64_t count) {
  return sweep_source({.generators = {"noise"},
                       .sizes = std::move(sizes),
                       .densities = {0.0},
                       .endpoints = {EndpointRule::corners},
                       .count = count},
                      builtin_generators());
}

Lineup lineup_of(SolverKind kind) {
  const std::string name = kind.name;
  return {{Catalogue<SolverKind>("solver", {std::move(kind)}).choose(name)}};
}

std::vector<Outcome> outcomes_of(const Source& source, const Lineup& lineup, unsigned threads = 1) {
  std::vector<Outcome> outcomes;
  CallbackSink sink([&](const Outcome& outcome) { outcomes.push_back(outcome); });
  run(source, lineup, sink, {}, {.threads = threads});
  return outcomes;
}

/// Runs a `bfs` whose answers are tampered with.
std::string verdict_after(const std::function<void(Solution&)>& tamper) {
  const auto broken = [&](const Instance& maze, const SearchContext&) {
    Solution solution = solve("bfs", maze);
    tamper(solution);
    return solution;
  };
  const Lineup lineup = lineup_of({.name = "broken",
                                   .summary = "wrong on purpose",
                                   .with_four_moves = Promise::lowest_cost,
                                   .make = [&](const Arguments&) { return broken; }});
  const Verdict verdict =
      outcomes_of(open_rooms({{3, 3}}, 1), lineup).at(0).results.by_solver.at(0).verdict;
  return fmt::format("{} {}", to_string(verdict.status), to_string(verdict.fault));
}

TEST(Run, MarksBrokenSolvers) {
  EXPECT_EQ(verdict_after([](Solution& s) {
              s.path = {s.path.front(), s.path.back()};
            }),
            "invalid not_a_move");
  EXPECT_EQ(verdict_after([](Solution& s) { s.path.pop_back(); }), "invalid wrong_goal");
  EXPECT_EQ(verdict_after([](Solution& s) { s = {Status::no_path}; }), "invalid false_no_path");
  EXPECT_EQ(verdict_after([](Solution& s) {
              s.path.insert(s.path.begin(), {{0, 0}, {0, 1}});
            }),
            "invalid not_shortest");
  EXPECT_EQ(verdict_after([](Solution&) { throw std::runtime_error("oops"); }),
            "crashed exception");
}

TEST(Run, CommitsInOrderUpToAFailure) {
  const Source rooms = open_rooms({{3, 3}}, 5'000);
  Source source;
  source.add({rooms.inventory(), [&]() -> GroupReader {
                return [&](std::uint64_t number) -> PendingMaze {
                  return {9, [&rooms, number](const LoadOptions&) {
                            if (number == 3'000) throw WorkError("no");
                            return rooms.at(number);
                          }};
                };
              }});
  std::uint64_t committed = 0;
  CallbackSink sink([&](const Outcome& outcome) { ASSERT_EQ(outcome.index, committed++); });
  EXPECT_THROW(run(source, {}, sink, {}, {.threads = 5}), WorkError);
  EXPECT_LE(committed, 3'000);
  EXPECT_GT(committed, 3'000 - 1024);
}

TEST(Run, BoundsTheCellsInFlight) {
  constexpr std::uint64_t limit = 3'000'000;
  std::atomic<std::uint64_t> in_flight = 0;
  const auto count_in = [&](const Instance& maze, const SearchContext&) {
    EXPECT_LE(in_flight += maze.grid->size().cells(), limit);
    return Solution{Status::gave_up};
  };
  std::uint64_t committed = 0;
  CallbackSink sink([&](const Outcome& outcome) {
    in_flight -= outcome.maze.instance.grid->size().cells();
    ++committed;
  });
  run(open_rooms({{5, 5}, {1000, 1000}, {7, 7}, {1500, 1500}}, 30),
      lineup_of(
          {.name = "count", .summary = "", .make = [&](const Arguments&) { return count_in; }}),
      sink, {}, {8, limit});
  EXPECT_EQ(committed, 120);
}

TEST(Run, StopsWhenAskedAndLeavesAnotherRunAlone) {
  const Lineup lineup{builtin_solvers().choose_all("dfs,bfs")};
  const Source endless = open_rooms({{9, 9}}, max_count);
  std::stop_source stop;
  std::jthread other([&] {
    CallbackSink sink([](const Outcome&) {});
    EXPECT_THROW(run(endless, lineup, sink, stop.get_token(), {.threads = 3}), Stopped);
  });
  EXPECT_EQ(outcomes_of(open_rooms({{9, 9}}, 2000), lineup, 2).size(), 2000);
  stop.request_stop();
}

struct OpenCells : Prepared {
  explicit OpenCells(const Grid& grid) : count(grid.open_count()) {}
  [[nodiscard]] std::uint64_t bytes() const override { return count; }
  std::uint64_t count;
};

TEST(Run, PreparesEqualGridsOnceForAllThreads) {
  std::atomic<int> preparations = 0;
  const auto search = [](const Instance&, const SearchContext& context) {
    return Solution{Status::gave_up, {}, {static_cast<const OpenCells*>(context.prepared)->count}};
  };
  const Lineup lineup = lineup_of({.name = "indexed",
                                   .summary = "",
                                   .prepare =
                                       [&](const Grid& grid, Moves, const Arguments&) {
                                         ++preparations;
                                         return std::make_shared<OpenCells>(grid);
                                       },
                                   .make = [&](const Arguments&) { return search; }});
  Maze query = open_rooms({{4, 5}}, 1).at(0);
  query.shares_grid = true;
  Source source;
  source.add({{3000, 1, {Moves::four}}, [&]() -> GroupReader {
                return [&](std::uint64_t) {
                  // Each file that names a map reads a grid of its own.
                  Maze own = query;
                  own.instance.grid = std::make_shared<Grid>(*query.instance.grid);
                  return PendingMaze{20, [own](const LoadOptions&) { return own; }};
                };
              }});
  const auto outcomes = outcomes_of(source, lineup, 4);
  EXPECT_EQ(preparations, 1);
  for (const Outcome& outcome : outcomes) {
    const Result& result = outcome.results.by_solver[0];
    ASSERT_EQ(result.solution.counts.visited, 20);
    ASSERT_EQ(result.preparation->bytes, 20);
    ASSERT_EQ(result.preparation->time_ns, outcomes[0].results.by_solver[0].preparation->time_ns);
  }

  for (const Outcome& outcome : outcomes_of(open_rooms({{3, 3}}, 5), lineup)) {
    const Result& result = outcome.results.by_solver[0];
    EXPECT_GE(result.time_ns, result.preparation->time_ns);
  }
  EXPECT_EQ(preparations, 6);
}

std::shared_ptr<Grid> corridor_open_at(std::initializer_list<int> columns) {
  auto grid = std::make_shared<Grid>(Size{3, 1});
  for (const int col : columns) grid->open({0, col});
  return grid;
}

TEST(Planner, RefusesAGridThatWasEdited) {
  const std::vector<std::function<void(Grid&)>> edits{
      [](Grid& grid) {
        grid.open({0, 1});
      },
      [](Grid& grid) { grid.row(0)[0] = 7; },
      [](Grid& grid) {
        grid = *corridor_open_at({0, 1});
      },
      [](Grid& grid) { grid.lay_terrain([](int, auto costs) { std::ranges::fill(costs, 2); }); }};
  for (const auto& edit : edits) {
    const auto grid = corridor_open_at({0, 2});
    const Planner planner(grid, Moves::four, builtin_solvers().choose("hub-labels"));
    const Instance query = planner.query({0, 0}, {0, 2});
    grid->open({0, 0});  // This changes nothing.
    EXPECT_EQ(planner.solve(query).verdict.status, Status::no_path);
    edit(*grid);
    EXPECT_THROW(std::ignore = planner.solve(query), InputError);
  }
}

TEST(Referee, PreparesASharedGridAgainOnceItIsEdited) {
  const auto grid = corridor_open_at({0, 2});
  const Lineup lineup{builtin_solvers().choose_all("bfs,hub-labels")};
  Referee referee(lineup);
  for (const Status status : {Status::no_path, Status::found}) {
    const Results results = referee.judge({grid, {0, 0}, {0, 2}}, {.shares_grid = true});
    for (const Result& result : results.by_solver) EXPECT_EQ(result.verdict.status, status);
    grid->open({0, 1});
  }
}

}  // namespace
}  // namespace mazemark::testing
