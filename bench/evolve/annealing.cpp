#include "annealing.hpp"

#include <cmath>

#include "mutation.hpp"

namespace mazemark {
namespace {

constexpr double unusable = -1;
constexpr double unbeatable = std::numeric_limits<double>::infinity();

double value_of(const Evolution& evolution, const Results& results, std::size_t solver) {
  const auto& [solution, verdict, time, preparation] = results.by_solver[solver];
  if (evolution.measure == Measure::ratio) return verdict.cost->value() / results.optimal->value();
  const auto& [visited, expanded, peak_frontier] = solution.counts;
  const auto measure = static_cast<std::size_t>(evolution.measure);
  if (const auto count = std::array{visited, expanded, peak_frontier}.at(measure - 1))
    return static_cast<double>(*count);
  throw InputError("{} does not report {}", evolution.lineup.solvers[solver].label(),
                   measure_names()[measure]);
}

double score_of(const Evolution& evolution, const Results& results) {
  if (!results.optimal) return unusable;
  const Status own = results.by_solver.front().verdict.status;
  const Status other = results.by_solver.back().verdict.status;
  if (own != Status::found || is_failure(other)) return unbeatable;
  if (other != Status::found) return unusable;
  const double divisor = results.by_solver.size() > 1 ? value_of(evolution, results, 1) : 1;
  return value_of(evolution, results, 0) / std::max(divisor, 1.0);
}

/// It falls fast and then slowly, as measures differ in the loss that suits them. A long search
/// cools several times, each time twice as slowly, so that it has good mazes if it is stopped.
double threshold_at(std::uint64_t step, const Evolution& evolution) {
  constexpr std::uint64_t shortest_cooling = 100'000;
  std::uint64_t end = evolution.steps;
  while (end / 2 > step && end / 2 >= shortest_cooling) end /= 2;
  const std::uint64_t length = end / 2 >= shortest_cooling ? end - end / 2 : end;
  const double share_left = static_cast<double>(end - step) / static_cast<double>(length);
  const double highest = 0.7 / std::sqrt(static_cast<double>(evolution.size.cells()));
  return highest * share_left * share_left * share_left;
}

}  // namespace

const std::vector<std::string>& measure_names() {
  static const std::vector<std::string> names{"ratio", "visited", "expanded", "peak_frontier"};
  return names;
}

Scored scored(Instance maze, const Evolution& evolution, Referee& referee,
              const std::stop_token& stop) {
  Results results = referee.judge(maze, {.stop = stop});
  // The signal that stops us may have ended an outside solver too, which is no fault of its own.
  if (stop.stop_requested()) throw Stopped();
  const double score = score_of(evolution, results);
  return {std::move(maze), score, std::move(results)};
}

Annealing::Annealing(const Evolution& evolution, std::uint64_t number)
    : evolution_(&evolution), number_(number), random_(Random::scramble(evolution.seed) + number) {}

Scored Annealing::neighbour_of(const Scored& maze, Referee& referee, const std::stop_token& stop) {
  static const Path no_path;
  const Result& result = maze.results.by_solver.front();
  auto changed = mutated(maze.maze, result.verdict.cost ? result.solution.path : no_path,
                         evolution_->endpoints, random_);
  return changed ? scored(std::move(*changed), *evolution_, referee, stop) : Scored{};
}

void Annealing::advance(std::uint64_t more, Referee& referee, const std::stop_token& stop) {
  if (!current_.maze.grid) {
    current_ = scored(first_maze(*evolution_, number_, stop), *evolution_, referee, stop);
    worst_ = current_;
  }
  const std::uint64_t last = std::min(evolution_->steps, steps_done_ + more);
  for (; steps_done_ < last && worst_.score != unbeatable; ++steps_done_) {
    Scored next = neighbour_of(current_, referee, stop);
    const double threshold = threshold_at(steps_done_, *evolution_) * random_.fraction();
    if (next.score == unusable || next.score < current_.score * (1 - threshold)) continue;
    current_ = std::move(next);
    if (current_.score > worst_.score) worst_ = current_;
  }
  if (worst_.score == unbeatable) steps_done_ = evolution_->steps;
}

bool Annealing::sidestep(const std::function<bool(const Instance&)>& is_taken, Referee& referee,
                         const std::stop_token& stop) {
  constexpr int walks = 20;
  constexpr int steps_a_walk = 50;
  Scored found;
  for (int walk = 0; walk < walks; ++walk) {
    Scored from = worst_;
    for (int step = 0; step < steps_a_walk && found.score != unbeatable; ++step) {
      Scored next = neighbour_of(from, referee, stop);
      if (next.score == unusable) continue;
      if (is_taken(next.maze)) {
        from = std::move(next);
      } else if (next.score > found.score) {
        found = std::move(next);
      }
    }
  }
  worst_ = std::move(found);
  return worst_.score != unusable;
}

}  // namespace mazemark
