// Real programs in other processes, under a clock that the test controls.
#include "mazemark/external.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "mazemark/system/temporary_folder.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

class OutsideProgram : public ::testing::Test {
 protected:
  /// In the script, `mark` links the marker to its process, and `hang` marks and never goes on.
  CommandLine script(const std::string& body) {
    const auto file = folder.path / "program";
    std::ofstream(file) << "#!/bin/sh\nhome='" << folder.path.string() << "'\n"
                        << R"(mark() { ln -s /proc/$$ "$home/marker"; }
                              hang() { mark; exec sleep 600; }
                              answer() { echo '{"path": [[0, 0], [0, 2]]}'; }
                           )"
                        << body << '\n';
    permissions(file, std::filesystem::perms::owner_all);
    return CommandLine("'" + file.string() + "'");
  }

  Solve solver_of(const std::string& body, const os::Clock& clock, double timeout = 0.1) {
    return external_solver("mine", script(body), os::Seconds(timeout), clock).make(no_arguments);
  }

  Solution answer_of(const Solve& solver) {
    return solver(maze, {.scratch = scratch, .stop = stop.get_token()});
  }

  os::Seconds tick_if(bool runs) { return now += os::Seconds(runs ? 0.125 : 0); }

  const os::TemporaryFolder folder;
  const std::filesystem::path marker = folder.path / "marker";
  const Instance maze = drawn("S.G");
  const Arguments no_arguments{"mine", {}, "mine"};
  Scratch scratch;
  std::stop_source stop;
  os::Seconds now{};
  const os::Clock while_it_hangs = [this] { return tick_if(exists(marker)); };
  const os::Clock once_it_is_dead = [this] {
    return tick_if(is_symlink(marker) && !exists(marker));
  };
};

TEST_F(OutsideProgram, TimesOutOnOneMazeAndIsStartedAgain) {
  const Solve solver = solver_of(
      R"(while read maze; do [ -L "$home/marker" ] || { echo stuck >&2; hang; }; answer; done)",
      while_it_hangs);
  const Solution first = answer_of(solver);
  EXPECT_EQ(first.status, Status::timeout);
  EXPECT_EQ(first.reason, "no answer in 0.1 s; its standard error ends:\n    stuck");
  EXPECT_EQ(answer_of(solver).status, Status::found);
  EXPECT_EQ(answer_of(solver).status, Status::found);
}

TEST_F(OutsideProgram, IsNotChargedForTheTimeInWhichTheJobWasSuspended) {
  int looks = 0;
  const auto jumps_an_hour = [&] {
    if (++looks == 4) std::ofstream(folder.path / "go").put('\n');
    return os::Seconds(looks < 2 ? 0 : 3600);
  };
  const std::string body = R"(until [ -e "$home/go" ]; do sleep 0.01; done; answer)";
  EXPECT_EQ(answer_of(solver_of("read maze; " + body, jumps_an_hour)).status, Status::found);
  looks = 0;
  remove(folder.path / "go");
  EXPECT_FALSE(run_once({script(body).words()}, "", os::Seconds(0.1), {}, jumps_an_hour).failure);
}

TEST_F(OutsideProgram, HasNotCrashedIfTheWholeJobEndsJustAfterIt) {
  const auto ends_the_job = [&] {
    if (once_it_is_dead() > os::Seconds(0.8)) stop.request_stop();
    return now;
  };
  for (const std::string prelude : {"", "trap 'exit 0' TERM; "}) {
    now = {};
    stop = {};
    remove(marker);
    EXPECT_THROW(answer_of(solver_of(prelude + "mark; kill $$", ends_the_job)), Stopped);
  }
}

TEST_F(OutsideProgram, IsWaitedForAfterEachSignalButOnlyNowAndThenAfterAnExit) {
  const Solve solver = solver_of(R"(read maze; mark; . "$home/death")", once_it_is_dead);
  const auto is_waited_for = [&](const std::string& death, const std::string& reason) {
    std::ofstream(folder.path / "death") << death;
    remove(marker);
    const os::Seconds before = now;
    const Solution solution = answer_of(solver);
    EXPECT_EQ(solution.status, Status::crashed);
    EXPECT_EQ(solution.reason, "it ended without an answer, by " + reason);
    return now - before >= os::Seconds(1);
  };
  EXPECT_TRUE(is_waited_for("exit 7", "exit status 7"));
  EXPECT_FALSE(is_waited_for("exit 7", "exit status 7"));
  EXPECT_TRUE(is_waited_for("kill $$", "signal 15 (Terminated)"));
  EXPECT_TRUE(is_waited_for("exit 143", "exit status 143"));
  now += os::Seconds(21);
  EXPECT_TRUE(is_waited_for("exit 7", "exit status 7"));
}

TEST_F(OutsideProgram, LeavesOnlyTheEndOfALongError) {
  const Solve solver = solver_of("printf '%0200000d oh no' 0 >&2; mark", once_it_is_dead);
  const std::string reason = answer_of(solver).reason;
  EXPECT_TRUE(reason.ends_with("00 oh no")) << reason;
  EXPECT_LT(reason.size(), 2100);
}

TEST_F(OutsideProgram, KeepsWhatItPrintedBeforeItHung) {
  const auto [output, failure, own_time, exit_status, errors] =
      run_once({script("cat; hang").words()}, "a maze", os::Seconds(0.1), {}, while_it_hangs);
  EXPECT_EQ(output, "a maze");
  EXPECT_EQ(failure.value().reason, "no answer in 0.1 s");
}

TEST_F(OutsideProgram, AsAnEntryLosesOnlyTheQueryOnWhichItHangs) {
  // It prints its paths at its end, so those before the hang must be asked for again.
  const CommandLine entry = script(R"(
      [ "$1" = -pre ] && exit
      number=0
      while read bucket map width height x y goal_x goal_y cost; do
        [ "$bucket" = version ] && continue
        [ "$x" = 2 ] && hang
        echo "m,s,$number,2,0,0,100$x,0,0" >> result.csv
        echo "$x $y $goal_x $goal_y valid 2 $x $y $goal_x $goal_y 0" >> paths
        number=$((number + 1))
      done < maze.scen
      cat paths)");
  const SolverKind kind = gppc_solver("mine", entry, os::Seconds(0.1), {}, while_it_hangs);
  std::vector<Instance> queries(4, drawn("S...G", Moves::eight));
  for (int col = 0; col < 4; ++col) queries[col].start.col = col;
  const auto index = kind.prepare(*queries[0].grid, Moves::eight, no_arguments);
  const Solve solver = kind.make(no_arguments);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    const auto queue = std::span<const Instance>(queries).subspan(i);
    const Solution solution =
        solver(queries[i], {.scratch = scratch, .prepared = index.get(), .queue = queue});
    EXPECT_EQ(solution.status, i == 2 ? Status::timeout : Status::found);
    EXPECT_EQ(solution.fault, i == 2 ? Fault::no_answer : Fault::none);
    EXPECT_EQ(solution.own_time_ns.value_or(0), i == 2 ? 0 : 1000 + i);
  }
}

}  // namespace
}  // namespace mazemark::testing
