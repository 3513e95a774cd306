#include "formats.hpp"

#include "mazemark/corpus.hpp"
#include "mazemark/formats.hpp"

namespace mazemark {
namespace corpus {
namespace {

Contents as_text(const Maze& maze) { return {write_text(maze.instance)}; }
Contents as_matrix(const Maze& maze) { return {write_matrix(*maze.instance.grid)}; }

}  // namespace

const std::vector<Format>& formats() {
  static const std::vector<Format> all{
      {"text", {".txt"}, as_text},
      {"matrix", {".csv"}, as_matrix},
  };
  return all;
}

const Format& format_named(std::string_view name) {
  return formats()[parse_name(name, "format", corpus_format_names())];
}

}  // namespace corpus

std::vector<std::string> corpus_format_names() {
  std::vector<std::string> names;
  for (const corpus::Format& format : corpus::formats()) names.push_back(format.name);
  return names;
}

}  // namespace mazemark
