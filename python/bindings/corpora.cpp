// Where the mazes of a corpus are stored.
#include "bindings.hpp"
#include "interruptible.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/search/search.hpp"

namespace mazemark::python {
namespace {

struct Listing {
  /// Each maze has its height and width, then its rules, split, file and record, or -1 for none.
  std::vector<std::int64_t> rows;
  std::vector<std::string> shared_files;
  std::vector<std::string> splits;
  std::vector<std::string> rules;

  static std::int64_t number_of(const std::string& name, std::vector<std::string>& names) {
    const auto place = std::ranges::find(names, name) - names.begin();
    if (place == std::ssize(names)) names.push_back(name);
    return place;
  }

  void add(const ListedMaze& maze) {
    rows.insert(rows.end(), {maze.size.height, maze.size.width,
                             number_of(to_string(maze.moves), rules), number_of(maze.split, splits),
                             maze.record ? number_of(maze.file, shared_files) : -1,
                             maze.record ? static_cast<std::int64_t>(*maze.record) : -1});
  }
};

std::tuple<nb::bytes, std::vector<nb::bytes>, std::vector<nb::str>, std::vector<std::string>>
listing_of(const nb::bytes& path) {
  const auto listing = std::make_shared<Listing>();
  interruptibly([listing, folder = path_in(path)](const std::stop_token&) {
    list_corpus(folder, [&](const ListedMaze& maze) { listing->add(maze); });
  });
  std::vector<nb::bytes> files(listing->shared_files.size());
  std::ranges::transform(listing->shared_files, files.begin(), bytes_of);
  return {nb::bytes(listing->rows.data(), std::span(listing->rows).size_bytes()), files,
          to_python(listing->splits), listing->rules};
}

}  // namespace

void bind_corpora(nb::module_& module) {
  module.def("is_corpus", [](const nb::bytes& path) { return is_corpus(path_in(path)); });
  module.def("save_corpus", [](const Source& source, const nb::bytes& path,
                               const std::string& format, const std::string& order) {
    interruptibly([source, format, order, folder = path_in(path)](const std::stop_token& stop) {
      save_corpus(source, folder, format, solvers::parse_order(order), stop);
    });
  });
  module.attr("HUGGING_FACE_CARD") = hugging_face_card;
  module.def("hugging_face_card_for", hugging_face_card_for);
  module.def("list_corpus", listing_of);
}

}  // namespace mazemark::python
