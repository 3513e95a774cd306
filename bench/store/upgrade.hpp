// All that is special about the older formats. The rest of the store sees only their columns.
#pragma once

#include "mazemark/manifest.hpp"

namespace mazemark {

/// Format 1 has no checksums, so its rows must be checked in another way before they get any.
inline bool needs_upgrade(const Manifest& manifest) { return manifest.format == 1; }

/// Solves the first rows that no checksum covers again, and gives the manifest checksums of all the
/// CSV's rows. Throws InputError for a row that was changed. Several `files` share the work.
void upgrade(Manifest& manifest, const std::string& csv_path, const Source& source,
             const Lineup& lineup, std::size_t files = 1);

/// As above, with the mazes and solvers of the manifest's own plan, where they are at hand.
void upgrade(Manifest& manifest, const std::string& csv_path,
             const Catalogue<GeneratorKind>& generators, const Catalogue<SolverKind>& solvers,
             std::size_t files);

/// Gives what a row of this manifest lacks in a later format, with a comma before each field.
std::string fields_added(const Manifest& manifest, int format);

}  // namespace mazemark
