#pragma once

#include "written_rows.hpp"

namespace mazemark {

/// Reads an earlier run's CSV to its last whole maze, and throws InputError for any row that was
/// changed. Rows that no checksum vouches for are solved again, as far as a few seconds allow.
/// Where there are several `files`, they share those seconds.
WrittenRows checked_to_the_end(const std::string& path, const Manifest& earlier,
                               const Source& source, const Lineup& lineup, std::size_t files = 1);

}  // namespace mazemark
