#pragma once

#include "mazemark/run.hpp"

namespace mazemark {

/// Joins the shards of one sweep, given in any order, into the rows of the unsharded run. It first
/// throws InputError for any that is missing, repeated, incomplete or from another plan.
RunTally merge(const std::vector<std::string>& shards, const Destination& destination);

}  // namespace mazemark
