#include "mazemark/plan.hpp"

#include <algorithm>
#include <charconv>

namespace mazemark {
namespace {

const std::string command_prefix = "external ";
const std::string entry_prefix = "gppc ";
const std::string bound_prefix = "expect ";
const std::string program_prefix = "checksum of ";

template <class T, class Spell>
std::string listed(const std::vector<T>& values, Spell spell, std::string_view separator = ",") {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), spell);
  return join(texts, separator);
}

std::string hex(std::uint64_t checksum) { return fmt::format("{:016x}", checksum); }

std::uint64_t parse_hex(std::string_view text) {
  std::uint64_t checksum = 0;
  if (std::from_chars(text.begin(), text.end(), checksum, 16).ptr != text.end())
    throw InputError("'{}' is not a checksum", excerpt(text));
  return checksum;
}

Spelling spell(const Sweep& sweep) {
  const auto as_text = [](auto value) { return to_string(value); };
  Spelling spelling{{"generator", join(sweep.generators, ",")},
                    {"size", listed(sweep.sizes, as_text)},
                    {"density", listed(sweep.densities, density_text)},
                    {"endpoints", listed(sweep.endpoints, as_text)},
                    {"count", std::to_string(sweep.count)},
                    {"seed", std::to_string(sweep.seed)},
                    {"moves", std::to_string(direction_count(sweep.moves))}};
  const auto& [solvable, min_length, max_length, unique_path] = sweep.filter;
  if (solvable) spelling["solvable"] = "true";
  if (min_length) spelling["min-length"] = fmt::format("{}", *min_length);
  if (max_length) spelling["max-length"] = fmt::format("{}", *max_length);
  if (unique_path) spelling["unique-path"] = "true";
  return spelling;
}

Spelling spell(const InputPlan& plan) {
  const auto& [paths, read, moves] = plan.inputs;
  Spelling spelling{{"input", listed(paths, percent_encoded, " ")},
                    {"input-checksum", hex(plan.checksum)}};
  for (const auto& [name, value] : read.settings()) spelling[name] = value;
  if (read.start) spelling["start"] = to_string(*read.start);
  if (read.goal) spelling["goal"] = to_string(*read.goal);
  if (moves) spelling["moves"] = std::to_string(direction_count(*moves));
  return spelling;
}

Spelling spell(const LineupPlan& lineup) {
  Spelling spelling{{"solver", join(lineup.solvers, ",")}};
  if (lineup.max_expanded) spelling["max-expanded"] = std::to_string(*lineup.max_expanded);
  if (!lineup.commands.empty()) spelling["timeout"] = fmt::format("{}", lineup.timeout);
  for (const auto& [name, command] : lineup.commands)
    spelling[(lineup.entries.contains(name) ? entry_prefix : command_prefix) + name] = command;
  for (const auto& [name, bound] : lineup.bounds)
    spelling[bound_prefix + name] = fmt::format("{}", bound);
  for (const auto& [file, checksum] : lineup.programs)
    spelling[program_prefix + file] = hex(checksum);
  return spelling;
}

Spelling spell(const CorpusPlan& corpus) {
  Spelling spelling{{"format", corpus.format}};
  if (!corpus.splits.empty()) spelling["split"] = corpus.splits;
  if (corpus.unique) spelling["unique"] = "true";
  if (corpus.order) spelling["order"] = *corpus.order;
  if (corpus.excluded) spelling["exclude-checksum"] = hex(*corpus.excluded);
  return spelling;
}

class PlanParser {
 public:
  explicit PlanParser(const Spelling& spelling) : spelling_(spelling) {}

  template <class Parse>
  [[nodiscard]] auto optional(const std::string& name, Parse parse) const
      -> std::optional<decltype(parse(name))> {
    return has(name) ? std::optional(parse(text(name))) : std::nullopt;
  }

  [[nodiscard]] Plan plan() const {
    Plan plan{.mazes = {}, .shard = optional("shard", parse_shard)};
    if (has("input")) {
      plan.mazes = inputs();
    } else {
      plan.mazes = sweep();
    }
    if (has("format")) {
      plan.corpus = {text("format"), has("split") ? text("split") : "", has("unique"),
                     optional("exclude-checksum", parse_hex),
                     optional("order", [](auto letters) { return letters; })};
    } else {
      plan.lineup = lineup();
    }
    return plan;
  }

  [[nodiscard]] Sweep sweep() const {
    const auto length = [&](const std::string& name, double least) {
      return optional(name, [&](auto value) { return parse_real(value, name, least, max_cells); });
    };
    const auto min_length = length("min-length", 0);
    return {labels("generator"),
            parse_sizes(text("size")),
            parse_densities(text("density")),
            parse_endpoint_rules(text("endpoints")),
            parse_whole(text("count"), "count", 1, max_count),
            parse_whole(text("seed"), "seed"),
            parse_moves(text("moves")),
            {has("solvable"), min_length, length("max-length", min_length.value_or(0)),
             has("unique-path")}};
  }

 private:
  [[nodiscard]] bool has(const std::string& name) const { return spelling_.contains(name); }

  [[nodiscard]] const std::string& text(const std::string& name) const {
    if (!has(name)) throw InputError("its plan has no {}", name);
    return spelling_.at(name);
  }

  [[nodiscard]] std::vector<std::string> labels(const std::string& name) const {
    const auto items = list_items(text(name), name + "s");
    return {items.begin(), items.end()};
  }

  [[nodiscard]] InputPlan inputs() const {
    Inputs inputs{.paths = {}, .moves = optional("moves", parse_moves)};
    for (const std::string_view path : words(text("input")))
      inputs.paths.push_back(percent_decoded(path));
    for (const std::string& name : ReadOptions::names()) {
      if (has(name)) inputs.read.set(name, text(name));
    }
    return {inputs, parse_hex(text("input-checksum"))};
  }

  [[nodiscard]] LineupPlan lineup() const {
    LineupPlan lineup{labels("solver")};
    if (has("max-expanded"))
      lineup.max_expanded = parse_whole(text("max-expanded"), "max-expanded");
    if (has("timeout")) lineup.timeout = parse_real(text("timeout"), "timeout", 0, 1e9);
    for (const auto& [name, value] : spelling_) {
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

  const Spelling& spelling_;
};

}  // namespace

Shard parse_shard(std::string_view text) {
  const auto parts = split(text, "/");
  if (parts.size() != 2) throw InputError("a shard is I/N, as in 0/4, not '{}'", excerpt(text));
  const std::uint64_t count = parse_whole(parts[1], "the number of shards", 1, Shard::max_count);
  return {parse_whole(parts[0], "a shard's number", 0, count - 1), count};
}

Spelling spell_mazes(const Plan& plan) {
  return std::visit([](const auto& mazes) { return spell(mazes); }, plan.mazes);
}

Spelling spell(const Plan& plan) {
  Spelling spelling = spell_mazes(plan);
  if (plan.lineup) spelling.merge(spell(*plan.lineup));
  if (plan.corpus) spelling.merge(spell(*plan.corpus));
  if (plan.shard) spelling["shard"] = plan.shard->text();
  return spelling;
}

Plan parse_plan(const Spelling& spelling) { return PlanParser(spelling).plan(); }
Sweep parse_sweep(const Spelling& spelling) { return PlanParser(spelling).sweep(); }

Spelling replay_settings(const LineupPlan& lineup, const std::string& solver, bool with_command) {
  if (lineup.commands.contains(solver)) {
    Spelling settings{{lineup.entries.contains(solver) ? "gppc" : "external",
                       solver + '=' + (with_command ? lineup.commands.at(solver) : "COMMAND")},
                      {"timeout", fmt::format("{}", lineup.timeout)}};
    if (lineup.bounds.contains(solver))
      settings["expect"] = fmt::format("{}={}", solver, lineup.bounds.at(solver));
    return settings;
  }
  Spelling settings{{"solver", solver}};
  if (lineup.max_expanded) settings["max-expanded"] = std::to_string(*lineup.max_expanded);
  return settings;
}

std::optional<std::string> first_difference(const Plan& found, const Plan& wanted) {
  const Spelling one = spell(found);
  const Spelling other = spell(wanted);
  const auto value = [](const Spelling& spelling, const std::string& name) {
    return spelling.contains(name) ? "'" + spelling.at(name) + "'" : "not set";
  };
  Spelling both = one;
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
      changed = fmt::format("the external solver's {} has changed",
                            excerpt(name.substr(program_prefix.size()), 300));
    }
  }
  return changed;
}

}  // namespace mazemark
