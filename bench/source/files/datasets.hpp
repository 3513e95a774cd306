// The datasets that mazemark-dataset writes. Their layouts are other projects', so they are read by
// the ids that they keep beside their mazes.
#pragma once

#include <filesystem>

#include "id_list.hpp"

namespace mazemark {

inline constexpr const char* dataset_manifest = "mazemark-dataset.json";

/// The files with the ids of a dataset or of one of its splits, relative to the folder. Any other
/// folder has none.
std::vector<std::filesystem::path> id_files_in(const std::filesystem::path& folder);

/// Gives nothing unless the file has the ids of one split. Throws InputError unless it has them
/// all.
std::optional<std::vector<ListedId>> ids_of_split(const std::filesystem::path& file,
                                                  std::string_view bytes);

}  // namespace mazemark
