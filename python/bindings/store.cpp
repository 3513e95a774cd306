// Results and manifests as the analysis reads them, and the staged writers.
#include <map>

#include "bindings.hpp"
#include "mazemark/input_record.hpp"
#include "mazemark/manifest.hpp"
#include "mazemark/staged_file.hpp"

namespace mazemark::python {
namespace {

std::vector<std::pair<std::string_view, Column::Type>> column_types(std::optional<int> format) {
  std::vector<std::pair<std::string_view, Column::Type>> types;
  for (const Column& column : columns_of(format.value_or(current_format)))
    types.emplace_back(column.name, column.type);
  return types;
}

/// These columns have one value for all the rows of a maze.
std::vector<std::string_view> maze_columns() {
  std::vector<std::string_view> names;
  for (const Column& column : columns_of()) {
    if (column.scope == Column::Scope::maze) names.push_back(column.name);
  }
  return names;
}

std::vector<std::string_view> statuses() {
  std::vector<std::string_view> names(status_count);
  for (std::uint8_t number = 0; number < status_count; ++number)
    names[number] = to_string(Status{number});
  return names;
}

/// Whatever its format, it is given as today's writer would write it. The filter comes with it, as
/// the rows of format 1 lack that.
std::optional<std::pair<std::string, std::string>> manifest_of(const nb::bytes& csv) {
  if (!std::filesystem::exists(find_manifest(path_in(csv)))) return std::nullopt;
  const Manifest manifest = read_manifest(path_in(csv));
  const Sweep* sweep = manifest.plan.sweep();
  return std::pair(to_json_text(manifest), sweep == nullptr ? "" : to_string(sweep->filter));
}

/// Python cannot be relied on to destroy an object at once, so this is closed by hand.
class Outputs {
 public:
  explicit Outputs(bool may_replace) : may_replace_(may_replace) {}

  StagedFile& claim(const nb::bytes& path) {
    return files_.try_emplace(path_in(path), path_in(path), may_replace_).first->second;
  }

  /// No file is replaced until all are on the disk.
  void write(const std::vector<std::pair<nb::bytes, nb::bytes>>& files) {
    for (const auto& [path, bytes] : files) claim(path).write({bytes.c_str(), bytes.size()});
    for (const auto& [path, bytes] : files) claim(path).seal();
    for (const auto& [path, bytes] : files) claim(path).commit();
  }

  void close() {
    files_.clear();
    inputs_.reset();
  }

 private:
  bool may_replace_;
  std::optional<InputRecord> inputs_{std::in_place};
  std::map<std::string, StagedFile> files_;
};

}  // namespace

void bind_store(nb::module_& module) {
  using enum Column::Type;
  nb::enum_<Column::Type>(module, "ColumnType")
      .value("text", text)
      .value("whole", whole)
      .value("seed", seed)
      .value("fraction", fraction)
      .value("real", real)
      .value("cost", cost);
  module.def("column_types", column_types, nb::arg("format") = nb::none());
  module.def("maze_columns", maze_columns);
  module.def("statuses", statuses);
  module.def("read_manifest", manifest_of);
  module.def("rows_fit_manifest", [](const nb::bytes& csv) {
    return rows_fit(read_manifest(path_in(csv)), path_in(csv));
  });
  module.def("manifest_path",
             [](const nb::bytes& csv) { return bytes_of(manifest_path(path_in(csv))); });

  module.def("record_input", [](const nb::bytes& path) { InputRecord::add(path_in(path)); });
  module.def("record_results", [](const nb::bytes& csv) { record_results(path_in(csv)); });
  nb::class_<Outputs>(module, "Outputs")
      .def(nb::init<bool>())
      .def("claim", [](Outputs& outputs, const nb::bytes& path) { outputs.claim(path); })
      .def("write", &Outputs::write)
      .def("close", &Outputs::close);
}

}  // namespace mazemark::python
