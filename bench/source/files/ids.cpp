#include "id_list.hpp"
#include "mazemark/inputs.hpp"

namespace mazemark {

Origin parse_origin(std::string_view id) {
  if (id.starts_with("array:"))
    throw InputError("{} was given as an array, so its id cannot rebuild it", excerpt(id));
  if (!id.starts_with(FileId::prefix)) return parse_maze_id(id);
  const auto parts = split(id.substr(FileId::prefix.size()), ":");
  FileId parsed{percent_decoded(parts.front())};
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const auto sides = split(part, "=");
    set_read_option(parsed.options, sides.front(), percent_decoded(sides.back()));
  }
  return parsed;
}

MazeFile read_one_maze(const FileId& id) {
  const std::string bytes = read_file(id.path);
  if (is_id_list(bytes)) {
    throw InputError("{} lists mazes by their ids; give one of the ids, or give the file to run",
                     id.path);
  }
  MazeFile file = parse_mazes(bytes, id.path, id.options);
  if (file.queries.size() == 1) return file;
  throw InputError("{} holds {} mazes", id.path, file.queries.size())
      .advising("choose one, as with {}, or give the file to run",
                {{"line", std::to_string(file.queries.at(0).line)}});
}

}  // namespace mazemark
