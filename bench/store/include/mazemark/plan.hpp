// A plan is everything that decides the rows of a run or the mazes of a corpus.
#pragma once

#include <map>
#include <optional>
#include <variant>

#include "mazemark/inputs.hpp"
#include "mazemark/run.hpp"
#include "mazemark/sweep_options.hpp"

namespace mazemark {

/// Mazes are dealt out in turn, so every shard has its share of every size.
struct Shard {
  static constexpr std::uint64_t max_count = 10'000;

  std::uint64_t index = 0;
  std::uint64_t count = 1;

  [[nodiscard]] Selection selection() const { return {index, count}; }
  [[nodiscard]] std::string text() const { return fmt::format("{}/{}", index, count); }
};

/// Reads "I/N".
Shard parse_shard(std::string_view text);

struct InputPlan {
  Inputs inputs;
  std::uint64_t checksum = 0;
};

struct SplitSize {
  std::string name;
  std::uint64_t mazes = 0;
};

/// Mazes that a program hands to a corpus, split after split.
struct GivenMazes {
  std::vector<SplitSize> splits;
  bool has_terrain = false;
  /// If a preset drew them, this is its name with its sweep.
  std::string preset{};
};

struct LineupPlan {
  /// These are the labels of all the solvers, the external ones too.
  std::vector<std::string> solvers;
  std::optional<std::uint64_t> max_expanded{};
  /// Each external solver has its command here, by name.
  std::map<std::string, std::string> commands{};
  /// The user's own code has its checksums here: programs, scripts and modules.
  std::map<std::string, std::uint64_t> programs{};
  /// An external solver has this many seconds for a maze.
  double timeout = 10;
  /// The commands with these names are the programs of competition entries.
  std::set<std::string> entries{};
  /// These external solvers are held to this many times the lowest cost.
  std::map<std::string, double> bounds{};
};

struct CorpusPlan {
  std::string format = "text";
  /// This is the text that Splits reads.
  std::string splits{};
  /// No two mazes have the same walls, however they are turned or mirrored.
  bool unique = false;
  /// This checksum covers the walls that were kept out.
  std::optional<std::uint64_t> excluded{};
  std::optional<std::string> order{};
  /// These options of `evolve` found the mazes.
  std::optional<std::string> evolution{};
};

/// A plan has a lineup or a corpus.
struct Plan {
  std::variant<Sweep, InputPlan, GivenMazes> mazes;
  std::optional<LineupPlan> lineup{};
  std::optional<CorpusPlan> corpus{};
  std::optional<Shard> shard{};

  [[nodiscard]] const Sweep* sweep() const { return std::get_if<Sweep>(&mazes); }
  [[nodiscard]] Selection selection() const { return shard.value_or(Shard{}).selection(); }
};

/// A manifest stores a plan as these options.
OptionValues values_of(const Plan& plan);
/// Throws InputError.
Plan parse_plan(const OptionValues& values);

/// Gives only the part of the plan that decides the mazes.
OptionValues values_of_mazes(const Plan& plan);

/// The settings under which one solver gives its rows again. Anything that may be shared leaves out
/// an external solver's command, which can hold secrets.
OptionValues replay_settings(const LineupPlan& lineup, const std::string& solver,
                             bool with_command);

/// Says how two plans differ, as in "seed is '1', not '2'".
std::optional<std::string> first_difference(const Plan& found, const Plan& wanted);

}  // namespace mazemark
