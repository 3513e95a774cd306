#include "support/wavefront.hpp"

#include <gtest/gtest.h>
#include <hwy/highway.h>

#include "mazemark/checker.hpp"
#include "support/mazes.hpp"

namespace mazemark::testing {
namespace {

void expect_agreement_with_bfs(const Instance& maze) {
  const auto cost = check_legality(maze, solve("bfs", maze)).cost;
  const Solution wave = solve("wavefront", maze);
  EXPECT_EQ(check(maze, wave, cost, true).status, cost ? Status::found : Status::no_path);
  EXPECT_EQ(wavefront_cost(maze), cost);
  if (!cost) {
    EXPECT_EQ(wave.counts.visited, solve("bfs", maze).counts.visited);
  }
}

TEST(Wavefront, AgreesWithBfsOnEveryTargetThisMachineRuns) {
  const std::vector<int> sides{3, 8, 31, 32, 33, 63, 64, 65, 72};
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::uint64_t number = 0;
    for (const int width : sides) {
      for (const int height : sides) {
        SCOPED_TRACE(fmt::format("{} at {}x{}", hwy::TargetName(target), width, height));
        for (const auto rule :
             {EndpointRule::corners, EndpointRule::random, EndpointRule::farthest}) {
          for (const double density : {0.0, 0.2, 0.4})
            expect_agreement_with_bfs(generated("noise", {width, height}, density, ++number, rule));
          expect_agreement_with_bfs(generated("backtracker", {width, height}, {}, number, rule));
        }
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Wavefront, AgreesWithBfsAsItLaysOutMoreOfALargeGrid) {
  for (std::uint64_t number = 0; number < 12; ++number) {
    const Size size = number % 2 == 0 ? Size{700, 90} : Size{150, 600};
    expect_agreement_with_bfs(generated("noise", size, 0.25, number, EndpointRule::random));
  }
}

}  // namespace
}  // namespace mazemark::testing
