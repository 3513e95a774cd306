// Most files of a corpus are just as we wrote them, and need none of the general reader's care.
#pragma once

#include "index.hpp"

namespace mazemark::corpus {

/// Gives nothing unless writing the maze again gives these very bytes.
std::optional<Instance> read_as_written(std::string_view bytes, std::string_view path,
                                        const IndexEntry& entry);

}  // namespace mazemark::corpus
