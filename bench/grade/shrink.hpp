#pragma once

#include <functional>

#include "mazemark/instance.hpp"

namespace mazemark {

/// Takes rows, columns and walls away for as long as `keeps` accepts what is left, until none can
/// go. Each maze that it accepts is smaller than the last, and has two different ends.
void shrink(Instance maze, const std::function<bool(const Instance&)>& keeps);

}  // namespace mazemark
