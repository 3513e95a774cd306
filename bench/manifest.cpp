#include "mazemark/manifest.hpp"

#include <sys/utsname.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "mazemark/errors.hpp"
#include "mazemark/formats.hpp"
#include "mazemark/output.hpp"
#include "mazemark/pipeline.hpp"
#include "mazemark/text.hpp"

namespace mazemark {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, describes, plan, mazes, rows, complete, version, build,
                                   machine, threads, parts)

namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;

Facts this_machine() {
  utsname system{};
  uname(&system);
  Facts facts{{"host", system.nodename},
              {"system", fmt::format("{} {}", system.sysname, system.machine)},
              {"cores", std::to_string(available_cores())}};
  std::ifstream cpu_info("/proc/cpuinfo");
  for (std::string line; std::getline(cpu_info, line) && !facts.contains("cpu");) {
    if (line.starts_with("model name")) facts["cpu"] = trim(line.substr(line.find(':') + 1));
  }
  return facts;
}

}  // namespace

std::string_view version() { return MAZEMARK_VERSION; }
std::string_view build_type() { return MAZEMARK_BUILD_TYPE; }

Manifest start_manifest(const std::string& csv_path, const Mazes& mazes, std::uint64_t rows,
                        unsigned threads) {
  return {.describes = fs::path(csv_path).filename(),
          .plan = mazes.plan,
          .mazes = mazes.size(),
          .rows = rows,
          .version = std::string(version()),
          .build = {{"type", std::string(build_type())}, {"compiler", MAZEMARK_COMPILER}},
          .machine = this_machine(),
          .threads = threads};
}

Facts maker_of(const Manifest& manifest) {
  Facts facts = manifest.machine;
  facts.insert(manifest.build.begin(), manifest.build.end());
  facts["version"] = manifest.version;
  facts["threads"] = std::to_string(manifest.threads);
  return facts;
}

std::optional<std::string> first_difference(const Plan& found, const Plan& wanted) {
  Plan both = found;
  both.insert(wanted.begin(), wanted.end());
  const auto value = [](const Plan& plan, const std::string& name) {
    return plan.contains(name) ? "'" + plan.at(name) + "'" : "not set";
  };
  const auto differs = [&](const std::string& name) {
    return value(found, name) != value(wanted, name);
  };
  for (const auto& [name, unused] : both) {
    if (name != "input-checksum" && differs(name)) {
      return fmt::format("{} is {}, not {}", name, excerpt(value(found, name), 300),
                         excerpt(value(wanted, name), 300));
    }
  }
  if (differs("input-checksum")) return "input-checksum differs: the inputs have changed";
  return std::nullopt;
}

std::string to_json_text(const Manifest& manifest) {
  nlohmann::json json = manifest;
  json["mazemark_format"] = format_version;
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string manifest_path(const std::string& csv_path) {
  return fs::path(csv_path).replace_extension(".meta.json");
}

Manifest read_manifest(const std::string& csv_path) {
  const std::string path = manifest_path(csv_path);
  try {
    const auto json = nlohmann::json::parse(read_file(path));
    if (json.at("mazemark_format") != format_version) {
      throw InputError("{} is from a later version of mazemark; upgrade to read it", path);
    }
    return json.get<Manifest>();
  } catch (const nlohmann::json::exception& error) {
    throw InputError("{} is not a mazemark manifest: {}", path, error.what());
  }
}

void write_manifest(const std::string& csv_path, const Manifest& manifest) {
  const std::string path = manifest_path(csv_path);
  Output draft(path + ".partial", Output::IfExists::replace);
  draft.write(to_json_text(manifest));
  draft.sync();
  rename_file(path + ".partial", path);
}

void require_manifest_is_free(const std::string& csv_path) {
  const std::string path = manifest_path(csv_path);
  if (!fs::exists(path)) return;
  const std::string owner = read_manifest(csv_path).describes;
  if (owner != fs::path(csv_path).filename() &&
      fs::exists(fs::path(path).replace_filename(owner))) {
    throw InputError("{} belongs to {}; choose another name, or give --force", path, owner);
  }
}

}  // namespace mazemark
