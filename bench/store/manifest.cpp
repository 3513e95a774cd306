#include "mazemark/manifest.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "mazemark/input_record.hpp"
#include "mazemark/staged_file.hpp"
#include "mazemark/system/machine.hpp"

namespace mazemark {
namespace {

namespace fs = std::filesystem;

nlohmann::json to_json(const Manifest& manifest) {
  nlohmann::json json{{"mazemark_format", manifest.format},
                      {"describes", manifest.describes},
                      {"plan", values_of(manifest.plan)},
                      {"mazes", manifest.mazes},
                      {"rows", manifest.rows()},
                      {"complete", manifest.complete},
                      {"version", manifest.version},
                      {"build", manifest.build},
                      {"machine", manifest.machine},
                      {"threads", manifest.threads},
                      {"parts", manifest.parts}};
  if (!manifest.complete && !manifest.replaces.empty()) json["replaces"] = manifest.replaces;
  if (!manifest.exported.empty()) json["files"] = manifest.exported;
  if (const auto& lineup = manifest.plan.lineup) {
    json["checksums"] = manifest.checksums.text();
    // These follow from the plan. They are written so that other readers need none of its rules.
    json["source"] = values_of_mazes(manifest.plan);
    const Shard shard = manifest.plan.shard.value_or(Shard{});
    json["shard"] = {{"index", shard.index}, {"count", shard.count}};
    for (const std::string& solver : lineup->solvers)
      json["replay"][solver] = replay_settings(*lineup, solver, false);
  }
  return json;
}

}  // namespace

Facts Manifest::maker() const {
  Facts facts = machine;
  facts.insert(build.begin(), build.end());
  facts["version"] = version;
  facts["threads"] = std::to_string(threads);
  return facts;
}

Manifest start_manifest(Plan plan, std::uint64_t mazes, unsigned threads) {
  Manifest manifest{.plan = std::move(plan),
                    .mazes = mazes,
                    .version = std::string(version()),
                    .build = this_build(),
                    .machine = os::machine_facts(),
                    .threads = threads};
  manifest.checksums = RowChecksums(manifest.own_mazes());
  // A corpus is made to be handed on, and has no times that a machine could explain.
  if (manifest.plan.corpus) manifest.machine.erase("host");
  return manifest;
}

std::string to_json_text(const Manifest& manifest) {
  return to_json(manifest).dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

Manifest parse_manifest(std::string_view json_text, std::string_view place) {
  int format = 0;
  try {
    const auto json = nlohmann::json::parse(json_text);
    format = json.at("mazemark_format");
    if (format < 1 || format > current_format) throw InputError("its format is {}", format);
    Manifest manifest{.plan = parse_plan(json.at("plan")),
                      .mazes = json.at("mazes"),
                      .format = format,
                      .describes = json.at("describes"),
                      .complete = json.at("complete"),
                      .version = json.at("version"),
                      .build = json.at("build"),
                      .machine = json.at("machine"),
                      .threads = json.at("threads"),
                      .parts = json.at("parts"),
                      .replaces = json.value("replaces", ""),
                      .exported = json.value("files", std::set<std::string>())};
    const Sweep* sweep = manifest.plan.sweep();
    if (sweep != nullptr && sweep->groups() * sweep->count != manifest.mazes)
      throw InputError("its plan does not have {} mazes", manifest.mazes);
    manifest.checksums = {manifest.own_mazes(), json.value("checksums", "0:")};
    const nlohmann::json own = to_json(manifest);
    for (const char* key : {"rows", "shard"}) {
      if (json.contains(key) && json[key] != own.value(key, nlohmann::json()))
        throw InputError("its '{}' does not fit its plan", key);
    }
    return manifest;
  } catch (const std::exception& error) {
    if (format > current_format)
      throw InputError("{} is from a later version of mazemark; upgrade to read it", place);
    throw InputError("{} is not a mazemark manifest: {}", place, error.what());
  }
}

std::string draft_of(const std::string& csv_path) { return followed(csv_path) + partial_suffix; }

std::string manifest_path(const std::string& csv_path) {
  fs::path path = csv_path;
  // The draft of a name with no extension must not share that name's manifest.
  if (path.extension() == partial_suffix && !path.stem().has_extension()) path += partial_suffix;
  return path.replace_extension(".meta.json");
}

std::string find_manifest(const std::string& csv_path) {
  const InputRecord::Pause pause;
  const std::string draft = draft_of(csv_path);
  std::string drafted = manifest_path(draft);
  if (!fs::exists(draft) && fs::exists(drafted) && fs::exists(csv_path)) {
    const Manifest manifest = parse_manifest(read_file(drafted), drafted);
    if (manifest.complete && manifest.describes == fs::path(csv_path).filename()) return drafted;
  }
  return manifest_path(csv_path);
}

Manifest read_manifest(const std::string& csv_path) {
  const InputRecord::Pause pause;
  const std::string path = find_manifest(csv_path);
  return parse_manifest(read_file(path), path);
}

void record_results(const std::string& csv_path) {
  for (const std::string& file : {csv_path, manifest_path(csv_path)}) InputRecord::add(file);
}

bool rows_fit(const Manifest& manifest, const std::string& csv_path) {
  std::ifstream file(csv_path, std::ios::binary);
  std::string line;
  std::getline(file, line);
  for (int format = 1; format <= current_format; ++format) {
    if (format != manifest.format && line + '\n' == header_of(columns_of(format))) return false;
  }
  const auto columns = columns_of(manifest.format);
  if (!manifest.plan.lineup || line + '\n' != header_of(columns)) return true;

  RowChecksums found(manifest.own_mazes());
  std::string rows;
  for (std::uint64_t count = 1; std::getline(file, line) && !file.eof(); ++count) {
    if (line.empty() || count > manifest.rows()) return line.empty();
    (rows += line) += '\n';
    if (count % manifest.plan.lineup->solvers.size() != 0) continue;
    found.add(hash_of_rows(rows, columns));
    rows.clear();
    const auto noted = manifest.checksums.after(found.mazes());
    if (noted && noted != found.after(found.mazes())) return false;
  }
  return true;
}

void write_manifest(const std::string& csv_path, const Manifest& manifest) {
  write_whole(manifest_path(csv_path), to_json_text(manifest), true);
}

}  // namespace mazemark
