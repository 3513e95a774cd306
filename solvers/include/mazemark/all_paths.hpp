#pragma once

#include <functional>
#include <stop_token>

#include "mazemark/instance.hpp"

namespace mazemark {

/// Gives `take` each path that enters no cell twice, in the order that `backtrack` would meet them,
/// until it returns false. Throws InputError for a maze that is too large.
void for_each_path(const Instance& maze, const std::function<bool(const Path&)>& take,
                   const std::stop_token& stop = {});

}  // namespace mazemark
