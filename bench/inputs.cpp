#include "mazemark/inputs.hpp"

#include "corpus/reader.hpp"
#include "mazemark/errors.hpp"

namespace mazemark {

Mazes mazes_in(const std::vector<std::string>& paths, const InputOptions& options) {
  Mazes mazes;
  for (const std::string& path : paths) {
    const auto found = corpus::find_corpus(path);
    if (!found) throw InputError("{} is not a corpus folder", path);
    corpus::add_corpus(mazes, *found, options.moves);
  }
  return mazes;
}

}  // namespace mazemark
