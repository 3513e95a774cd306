#pragma once

#include "file_group.hpp"
#include "id_list.hpp"

namespace mazemark {

/// Reads a maze file that an id names, under these moves if any.
using OpenFile = std::function<std::shared_ptr<FileGroup>(const FileId&, std::optional<Rules>)>;

/// The mazes that a list of ids names, in its order. `moves` replaces any that the list has.
MazeGroup listed_group(const std::string& name, std::vector<ListedId> ids,
                       std::optional<Rules> moves, const Catalogue<GeneratorKind>& generators,
                       const OpenFile& open_file);

}  // namespace mazemark
