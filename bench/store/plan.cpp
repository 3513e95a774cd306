#include "mazemark/plan.hpp"

#include <algorithm>
#include <charconv>

namespace mazemark {
namespace {

const std::string command_prefix = "external ";
const std::string entry_prefix = "gppc ";
const std::string bound_prefix = "expect ";
const std::string program_prefix = "checksum of ";

std::string hex(std::uint64_t checksum) { return fmt::format("{:016x}", checksum); }

std::uint64_t parse_hex(std::string_view text) {
  std::uint64_t checksum = 0;
  if (std::from_chars(text.begin(), text.end(), checksum, 16).ptr != text.end())
    throw InputError("'{}' is not a checksum", excerpt(text));
  return checksum;
}

OptionValues values_of(const InputPlan& plan) {
  const auto& [paths, read, moves] = plan.inputs;
  OptionValues values{{"input", join(paths, " ", percent_encoded)},
                      {"input-checksum", hex(plan.checksum)}};
  for (const auto& [name, value] : read.settings()) values[name] = value;
  if (read.start) values["start"] = to_string(*read.start);
  if (read.goal) values["goal"] = to_string(*read.goal);
  if (moves) values["moves"] = to_string(*moves);
  return values;
}

OptionValues values_of(const GivenMazes& given) {
  OptionValues values{{"counts", join(given.splits, ",", [](const SplitSize& split) {
                         return fmt::format("{}={}", split.name, split.mazes);
                       })}};
  if (given.has_terrain) values["has-terrain"] = "true";
  if (!given.preset.empty()) values["preset"] = given.preset;
  return values;
}

OptionValues values_of(const LineupPlan& lineup) {
  OptionValues values{{"solver", join(lineup.solvers, ",")}};
  if (lineup.max_expanded) values["max-expanded"] = std::to_string(*lineup.max_expanded);
  if (!lineup.commands.empty()) values["timeout"] = fmt::format("{}", lineup.timeout);
  for (const auto& [name, command] : lineup.commands)
    values[(lineup.entries.contains(name) ? entry_prefix : command_prefix) + name] = command;
  for (const auto& [name, bound] : lineup.bounds)
    values[bound_prefix + name] = fmt::format("{}", bound);
  for (const auto& [file, checksum] : lineup.programs)
    values[program_prefix + file] = hex(checksum);
  return values;
}

OptionValues values_of(const CorpusPlan& corpus) {
  OptionValues values{{"format", corpus.format}};
  if (!corpus.splits.empty()) values["split"] = corpus.splits;
  if (corpus.unique) values["unique"] = "true";
  if (corpus.order) values["order"] = *corpus.order;
  if (corpus.evolution) values["evolve"] = *corpus.evolution;
  if (corpus.excluded) values["exclude-checksum"] = hex(*corpus.excluded);
  return values;
}

class PlanParser {
 public:
  explicit PlanParser(const OptionValues& values) : values_(values) {}

  template <class Parse>
  [[nodiscard]] auto optional(const std::string& name, Parse parse) const
      -> std::optional<decltype(parse(name))> {
    return has(name) ? std::optional(parse(text(name))) : std::nullopt;
  }

  [[nodiscard]] Plan plan() const {
    Plan plan{.mazes = {}, .shard = optional("shard", parse_shard)};
    if (has("input")) {
      plan.mazes = inputs();
    } else if (has("counts")) {
      plan.mazes = given();
    } else {
      plan.mazes = parse_sweep(values_);
    }
    if (has("format")) {
      const auto as_it_is = [](std::string text) { return text; };
      plan.corpus = {text("format"),
                     has("split") ? text("split") : "",
                     has("unique"),
                     optional("exclude-checksum", parse_hex),
                     optional("order", as_it_is),
                     optional("evolve", as_it_is)};
    } else {
      plan.lineup = lineup();
    }
    return plan;
  }

 private:
  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

  [[nodiscard]] const std::string& text(const std::string& name) const {
    if (!has(name)) throw InputError("its plan has no {}", name);
    return values_.at(name);
  }

  [[nodiscard]] std::vector<std::string> labels(const std::string& name) const {
    const auto items = list_items(text(name), name + "s");
    return {items.begin(), items.end()};
  }

  [[nodiscard]] InputPlan inputs() const {
    Inputs inputs{.paths = {},
                  .moves = optional("moves", [](auto text) { return parse_rules(text); })};
    for (const std::string_view path : words(text("input")))
      inputs.paths.push_back(percent_decoded(path));
    for (const std::string& name : read_option_names()) {
      if (has(name)) set_read_option(inputs.read, name, text(name));
    }
    return {inputs, parse_hex(text("input-checksum"))};
  }

  [[nodiscard]] GivenMazes given() const {
    GivenMazes given{{}, has("has-terrain"), has("preset") ? text("preset") : ""};
    for (const std::string_view item : split(text("counts"), ",")) {
      const auto sides = split(item, "=");
      given.splits.push_back({std::string(sides.front()), parse_whole(sides.back(), "a count")});
    }
    return given;
  }

  [[nodiscard]] LineupPlan lineup() const {
    LineupPlan lineup{labels("solver")};
    if (has("max-expanded"))
      lineup.max_expanded = parse_whole(text("max-expanded"), "max-expanded");
    if (has("timeout")) lineup.timeout = parse_real(text("timeout"), "timeout", 0, 1e9);
    for (const auto& [name, value] : values_) {
      if (name.starts_with(command_prefix))
        lineup.commands[name.substr(command_prefix.size())] = value;
      if (name.starts_with(entry_prefix))
        lineup.commands[*lineup.entries.insert(name.substr(entry_prefix.size())).first] = value;
      if (name.starts_with(bound_prefix))
        lineup.bounds[name.substr(bound_prefix.size())] = parse_real(value, name, 1, 1e6);
      if (name.starts_with(program_prefix))
        lineup.programs[name.substr(program_prefix.size())] = parse_hex(value);
    }
    return lineup;
  }

  const OptionValues& values_;
};

}  // namespace

Shard parse_shard(std::string_view text) {
  const auto parts = split(text, "/");
  if (parts.size() != 2) throw InputError("a shard is I/N, as in 0/4, not '{}'", excerpt(text));
  const std::uint64_t count = parse_whole(parts[1], "the number of shards", 1, Shard::max_count);
  return {parse_whole(parts[0], "a shard's number", 0, count - 1), count};
}

OptionValues values_of_mazes(const Plan& plan) {
  return std::visit([](const auto& mazes) { return values_of(mazes); }, plan.mazes);
}

OptionValues values_of(const Plan& plan) {
  OptionValues values = values_of_mazes(plan);
  if (plan.lineup) values.merge(values_of(*plan.lineup));
  if (plan.corpus) values.merge(values_of(*plan.corpus));
  if (plan.shard) values["shard"] = plan.shard->text();
  return values;
}

Plan parse_plan(const OptionValues& values) { return PlanParser(values).plan(); }

OptionValues replay_settings(const LineupPlan& lineup, const std::string& solver,
                             bool with_command) {
  if (lineup.commands.contains(solver)) {
    OptionValues settings{{lineup.entries.contains(solver) ? "gppc" : "external",
                           solver + '=' + (with_command ? lineup.commands.at(solver) : "COMMAND")},
                          {"timeout", fmt::format("{}", lineup.timeout)}};
    if (lineup.bounds.contains(solver))
      settings["expect"] = fmt::format("{}={}", solver, lineup.bounds.at(solver));
    return settings;
  }
  OptionValues settings{{"solver", solver}};
  if (lineup.max_expanded) settings["max-expanded"] = std::to_string(*lineup.max_expanded);
  return settings;
}

std::optional<std::string> first_difference(const Plan& found, const Plan& wanted) {
  const OptionValues one = values_of(found);
  const OptionValues other = values_of(wanted);
  const auto value = [](const OptionValues& values, const std::string& name) {
    return values.contains(name) ? "'" + values.at(name) + "'" : "not set";
  };
  OptionValues both = one;
  both.insert(other.begin(), other.end());
  // A checksum says the least, so any other difference is told first.
  std::optional<std::string> changed;
  for (const auto& [name, unused] : both) {
    if (value(one, name) == value(other, name)) continue;
    if (name == "input-checksum") {
      changed = "input-checksum differs: the inputs have changed";
    } else if (!name.starts_with(program_prefix)) {
      return fmt::format("{} is {}, not {}", name, excerpt(value(one, name), 300),
                         excerpt(value(other, name), 300));
    } else if (one.contains(name)) {
      // A file that was not there at first is one that the solver writes.
      changed = fmt::format("the code of {} has changed",
                            excerpt(name.substr(program_prefix.size()), 300));
    }
  }
  return changed;
}

}  // namespace mazemark
