#include "mazemark/inputs.hpp"

#include "corpus/reader.hpp"
#include "mazemark/errors.hpp"

namespace mazemark {

Mazes mazes_in(const std::vector<std::string>& paths, const InputOptions& options) {
  Mazes mazes;
  for (const std::string& path : paths) {
    if (!corpus::is_corpus(path)) throw InputError("{} is not a corpus folder", path);
    corpus::add_corpus(mazes, path, options.moves);
  }
  return mazes;
}

}  // namespace mazemark
