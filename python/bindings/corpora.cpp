// The rules of corpora that datasets follow too: where mazes are stored, and which split owns
// walls.
#include "bindings.hpp"
#include "interruptible.hpp"
#include "mazemark/corpus.hpp"

namespace mazemark::python {
namespace {

struct Listing {
  /// Each maze has its height, width and moves, then its split, file and record, or -1 for none.
  std::vector<std::int64_t> rows;
  std::vector<std::string> shared_files;
  std::vector<std::string> splits;

  static std::int64_t number_of(const std::string& name, std::vector<std::string>& names) {
    const auto place = std::ranges::find(names, name) - names.begin();
    if (place == std::ssize(names)) names.push_back(name);
    return place;
  }

  void add(const ListedMaze& maze) {
    rows.insert(rows.end(), {maze.size.height, maze.size.width, direction_count(maze.moves),
                             number_of(maze.split, splits),
                             maze.record ? number_of(maze.file, shared_files) : -1,
                             maze.record ? static_cast<std::int64_t>(*maze.record) : -1});
  }
};

nb::tuple listing_of(const nb::bytes& path) {
  const auto listing = std::make_shared<Listing>();
  interruptibly([listing, folder = path_in(path)](const std::stop_token&) {
    list_corpus(folder, [&](const ListedMaze& maze) { listing->add(maze); });
  });
  nb::list files;
  for (const std::string& file : listing->shared_files)
    files.append(nb::bytes(file.data(), file.size()));
  nb::list splits;
  for (const std::string& split : listing->splits) splits.append(to_python(split));
  return nb::make_tuple(nb::bytes(listing->rows.data(), std::span(listing->rows).size_bytes()),
                        files, splits);
}

/// Says which of the splits, in the order of `names`, owns the walls with each canonical hash.
std::vector<std::size_t> owners(const Splits& splits, const std::vector<std::string>& names,
                                const Array<const std::uint64_t>& hashes) {
  std::vector<std::size_t> places;
  for (const std::uint64_t hash : std::span(hashes.data(), hashes.size())) {
    const auto owns = [&](const Split& split) { return splits.owns(split, hash); };
    places.push_back(std::ranges::find(names, std::ranges::find_if(splits.all(), owns)->name) -
                     names.begin());
  }
  return places;
}

}  // namespace

void bind_corpora(nb::module_& module) {
  module.def("is_corpus", [](const nb::bytes& path) { return is_corpus(path_in(path)); });
  module.def("list_corpus", listing_of);
  nb::class_<Splits>(module, "Splits").def(nb::init<std::string>()).def("owners", owners);
}

}  // namespace mazemark::python
