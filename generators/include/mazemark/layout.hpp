// A flat maze as hex digits, which are short enough for an id and safe in a shell and a CSV.
#pragma once

#include <string>
#include <string_view>

#include "mazemark/instance.hpp"

namespace mazemark {

inline constexpr std::uint64_t max_layout_cells = 1U << 16U;

/// The start's and the goal's places in reading order have four digits each. Each further digit has
/// four cells, from its highest bit down, and a set bit is a wall.
std::string layout_of(const Instance& maze);
/// Throws InputError.
Instance parse_layout(std::string_view layout, Size size);

}  // namespace mazemark
