#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mazemark/instance.hpp"
#include "mazemark/solution.hpp"

namespace mazemark::micro {

/// One search of one maze. Whatever is prebuilt for it is not timed.
using Search = std::function<Solution()>;

struct Contender {
  std::string name;
  bool is_optimal = false;
  std::function<Search(const Instance&)> prepare;
};

/// Gives the peers, and these solvers of ours. If none are named, it gives all but those that can
/// take minutes: `backtrack`, and those that contract a graph.
std::vector<Contender> contenders(const std::string& solvers);

}  // namespace mazemark::micro
