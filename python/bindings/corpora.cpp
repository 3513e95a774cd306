// The writer of corpora, and where the mazes of one are stored.
#include "bindings.hpp"
#include "interruptible.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/search/search.hpp"
#include "mazemark/system/machine.hpp"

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

/// Python cannot be relied on to destroy an object at once, so this is closed by hand.
class OpenCorpus {
 public:
  OpenCorpus(const nb::bytes& path, bool may_replace)
      : folder_(std::make_shared<CorpusFolder>(path_in(path), may_replace)) {}

  [[nodiscard]] nb::bytes draft() const { return bytes_of(folder_->staged.draft().native()); }

  void begin(const std::string& format,
             const std::vector<std::pair<std::string, std::uint64_t>>& splits, bool has_terrain,
             const std::string& preset, const std::optional<std::string>& order) {
    GivenMazes given{{}, has_terrain, preset};
    for (const auto& [name, mazes] : splits) given.splits.push_back({name, mazes});
    writer_ = corpus_writer(
        folder_, {.mazes = given, .corpus = CorpusPlan{.format = format, .order = order}},
        os::granted_cores());
  }

  /// A part takes a moment, and must be over before an interrupt removes the draft.
  void add(const Source& source, const std::string& order, const std::string& exported_file) {
    writer_->add(source, {solvers::parse_order(order), exported_file},
                 {.threads = os::granted_cores()}, {});
  }

  void commit(const std::optional<std::string>& exported_features) {
    writer_->seal(exported_features);
    writer_->commit();
  }

  void close() {
    writer_.reset();
    folder_.reset();
  }

 private:
  std::shared_ptr<CorpusFolder> folder_;
  std::shared_ptr<CorpusWriter> writer_;
};

}  // namespace

void bind_corpora(nb::module_& module) {
  module.def("is_corpus", [](const nb::bytes& path) { return is_corpus(path_in(path)); });
  const nb::arg any;
  nb::class_<OpenCorpus>(module, "CorpusWriter")
      .def(nb::init<const nb::bytes&, bool>())
      .def_prop_ro("draft", &OpenCorpus::draft)
      .def("begin", &OpenCorpus::begin, any, any, any, any, nb::arg().none())
      .def("add", &OpenCorpus::add)
      .def("commit", &OpenCorpus::commit, nb::arg().none())
      .def("close", &OpenCorpus::close);
  module.def("ids_by_checksum",
             [](const nb::bytes& index) { return ids_by_checksum(path_in(index)); });
  module.def("list_corpus", listing_of);
}

}  // namespace mazemark::python
