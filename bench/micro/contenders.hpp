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

/// Every solver in the catalogue, and the peers.
std::vector<Contender> contenders();

}  // namespace mazemark::micro
