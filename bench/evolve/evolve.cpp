#include "mazemark/evolve.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <unordered_set>

#include "annealing.hpp"
#include "mazemark/layout.hpp"
#include "mazemark/symmetry.hpp"

namespace mazemark {
namespace {

/// The searches take turns, so that all have got about as far whenever they are stopped.
constexpr std::uint64_t fewest_turns = 100;
constexpr std::uint64_t longest_turn = 1000;
/// One search can get stuck, so even a single maze is the worst of several.
constexpr std::uint64_t fewest_searches = 8;

class Searches {
 public:
  Searches(const Evolution& evolution, const std::function<void(const Progress&, double)>& tell)
      : evolution_(evolution), tell_(tell) {
    while (searches_.size() < std::max(evolution.count, fewest_searches))
      searches_.emplace_back(evolution, searches_.size());
    progress_.total = searches_.size() * evolution.steps;
    if (tell_) tell_(progress_, highest_);
  }

  void run(unsigned threads, const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [&] { halt_.request_stop(); });
    std::vector<std::future<void>> shares;
    for (unsigned first = 0; first < std::min<std::uint64_t>(threads, searches_.size()); ++first)
      shares.push_back(std::async(std::launch::async, [=, this] { advance(first, threads); }));
    for (auto& share : shares) share.get();
  }

  /// Where two searches end on the same walls, the later one gives way.
  std::vector<Scored> distinct_mazes(const std::stop_token& stop) {
    std::vector<Scored> mazes;
    std::unordered_set<std::uint64_t> taken;
    const auto is_taken = [&](const Instance& maze) {
      return taken.contains(canonical_hash(*maze.grid));
    };
    std::optional<Referee> referee;
    std::ranges::stable_sort(searches_, std::greater(),
                             [](const Annealing& search) { return search.worst().score; });
    for (Annealing& search : searches_) {
      if (search.worst().score < 0) continue;
      try {
        if (is_taken(search.worst().maze)) {
          if (stop.stop_requested()) continue;
          if (!referee) referee.emplace(evolution_.lineup);
          if (!search.sidestep(is_taken, *referee, stop)) continue;
        }
      } catch (const Stopped&) {
        continue;
      }
      mazes.push_back(search.worst());
      taken.insert(canonical_hash(*mazes.back().maze.grid));
    }
    return mazes;
  }

 private:
  void advance(std::size_t first, std::size_t stride) {
    try {
      Referee referee(evolution_.lineup);
      const std::uint64_t turn = std::min(longest_turn, evolution_.steps / fewest_turns + 1);
      for (bool has_steps_left = true; std::exchange(has_steps_left, false);) {
        for (std::size_t number = first; number < searches_.size(); number += stride) {
          Annealing& search = searches_[number];
          const std::uint64_t before = search.steps_done();
          search.advance(turn, referee, halt_.get_token());
          note(search.steps_done() - before, search.worst().score);
          has_steps_left |= search.steps_done() < evolution_.steps;
        }
      }
    } catch (const Stopped&) {
      // Each search still has its worst maze so far.
    } catch (...) {
      halt_.request_stop();
      throw;
    }
  }

  void note(std::uint64_t more, double score) {
    const std::scoped_lock lock(mutex_);
    progress_.done += more;
    progress_.share = static_cast<double>(progress_.done) / static_cast<double>(progress_.total);
    highest_ = std::max(highest_, score);
    if (tell_ && more > 0) tell_(progress_, highest_);
  }

  const Evolution& evolution_;
  const std::function<void(const Progress&, double)>& tell_;
  std::vector<Annealing> searches_;
  std::stop_source halt_;
  std::mutex mutex_;
  Progress progress_;
  double highest_ = 0;
};

}  // namespace

void require_possible(const Evolution& evolution) {
  const Size size = evolution.size;
  const EndpointRule endpoints = evolution.endpoints;
  if (size.cells() < 2 || size.cells() > max_layout_cells) {
    throw InputError("an evolved maze has from 2 to {} cells, as in 256x256, but {} has {}",
                     max_layout_cells, to_string(size), size.cells());
  }
  if (endpoints == EndpointRule::rooms) {
    throw InputError("an evolved maze has no rooms to put the endpoints on")
        .advising("give {}", {{"endpoints", "connected"}});
  }
  if (endpoints.kind == EndpointRule::apart && endpoints.fewest_moves == 0)
    throw InputError("the endpoints of an evolved maze must be at least one move apart");
  evolution.lineup.require_support(evolution.moves);
}

std::vector<Evolved> evolve(const Evolution& evolution, unsigned threads,
                            const std::stop_token& stop,
                            const std::function<void(const Progress&, double)>& on_progress) {
  require_possible(evolution);
  Searches searches(evolution, on_progress);
  searches.run(threads, stop);
  std::vector<Scored> found = searches.distinct_mazes(stop);
  std::ranges::stable_sort(found, std::greater(), &Scored::score);
  found.resize(std::min<std::size_t>(found.size(), evolution.count));
  std::vector<Evolved> mazes;
  for (auto& [maze, score, results] : found) {
    MazeId id{.generator = evolved_label,
              .size = evolution.size,
              .endpoints = evolution.endpoints,
              .seed = evolution.seed,
              .draw = {mazes.size()},
              .layout = layout_of(maze)};
    mazes.push_back({{std::move(id), maze}, score, std::move(results)});
  }
  return mazes;
}

}  // namespace mazemark
