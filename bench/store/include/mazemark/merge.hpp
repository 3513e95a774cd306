#pragma once

#include "mazemark/results_file.hpp"

namespace mazemark {

/// Joins the shards of one sweep, given in any order, into the rows of the unsharded run. It first
/// throws InputError for any that is missing, repeated, incomplete, changed or from another plan.
Tally merge(const std::vector<std::string>& shards, Destination destination);

}  // namespace mazemark
