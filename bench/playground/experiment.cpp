// Runs a sweep as `mazemark run` does, a stretch at a time, so that the page can show its progress.
#include <chrono>

#include "mazemark/columns.hpp"
#include "means.hpp"

namespace mazemark::playground {
namespace {

// The rows stay in the browser's memory, and every setting is a point of a chart.
constexpr std::uint64_t most_rows = 500'000;
constexpr std::uint64_t most_settings = 500;
constexpr int longest_side = 2048;

/// Browsers blur their clocks to far more than a search takes, so the times are left empty.
std::vector<Column> untimed_columns() {
  std::vector<Column> columns(columns_of().begin(), columns_of().end());
  for (Column& column : columns) {
    if (column.name.ends_with("_ns")) column.write = [](std::string&, const Row&) {};
  }
  return columns;
}

class Experiment {
 public:
  explicit Experiment(const Json& request)
      : sweep_(requested_sweep(request, generators())),
        lineup_(lineup_of(request.at("solver"))),
        labels_(labels_of(lineup_.solvers)),
        means_(lineup_) {
    if (sweep_.endpoints.size() * sweep_.terrains.size() > 1)
      throw InputError("the page takes one endpoint rule and one terrain at a time");
    require_within_limits();
    source_ = sweep_source(sweep_, generators());
    lineup_.require_support(sweep_.moves, source_.inventory().ground);
  }

  [[nodiscard]] Json plan() const {
    std::vector<std::string> notes = source_.caveats;
    for (const auto& solver : lineup_.solvers) {
      if (solver.kind.counted != "cells")
        notes.push_back(
            fmt::format("{} counts {}, and not cells", solver.label(), solver.kind.counted));
    }
    return {{"command", command()},
            {"header", header_of(columns_)},
            {"mazes", source_.size()},
            {"hasTerrain", sweep_.has_terrain()},
            {"notes", notes}};
  }

  Json work() {
    using Clock = std::chrono::steady_clock;
    const auto pause_at = Clock::now() + std::chrono::milliseconds(100);
    std::string rows;
    Json settings = Json::array();
    CallbackSink sink([&](const Outcome& outcome) { take(outcome, rows, settings); });
    std::stop_source pause;
    const auto watch_clock = [&](const Progress& progress) {
      if (progress.done > 0 && Clock::now() > pause_at) pause.request_stop();
    };
    try {
      run(source_, lineup_, sink, pause.get_token(),
          {.threads = 1, .selection = {done_}, .on_progress = watch_clock});
    } catch (const Stopped&) {
      // The next call goes on from here.
    }
    return {{"rows", std::move(rows)},
            {"settings", std::move(settings)},
            {"done", done_},
            {"failed", failed_},
            {"share", source_.share_before(done_)}};
  }

 private:
  void require_within_limits() const {
    const auto require = [&](double amount, std::uint64_t limit, std::string_view what) {
      if (amount <= static_cast<double>(limit)) return;
      throw InputError("{:.0f} {} are past this page's limit of {}; ask for less, or run: {}",
                       amount, what, limit, command());
    };
    const auto settings = static_cast<double>(sweep_.groups());
    require(settings, most_settings, "settings");
    require(settings * static_cast<double>(sweep_.count * labels_.size()), most_rows, "rows");
    for (const auto [width, height] : sweep_.sizes)
      require(std::max(width, height), longest_side, "cells a side");
  }

  /// The values are spelt as mazemark spells them, so no shell needs them quoted.
  [[nodiscard]] std::string command() const {
    std::string text = "mazemark run";
    for (const SweepOption& option : sweep_options()) {
      const std::string value = option.write == nullptr ? "" : option.write(sweep_);
      if (value.empty() || value == option.default_value) continue;
      text += fmt::format(" --{}{}", option.name, option.value_name.empty() ? "" : " " + value);
    }
    return fmt::format("{} --solver {} --out results.csv", text, join(labels_, ","));
  }

  void take(const Outcome& outcome, std::string& rows, Json& settings) {
    append_rows(rows, columns_, outcome, labels_);
    for (const Result& result : outcome.results.by_solver)
      failed_ += is_failure(result.verdict.status) ? 1 : 0;
    means_.add(outcome);
    if (++done_ % sweep_.count != 0) return;
    const MazeId id = sweep_.id_at(outcome.index);
    settings.push_back(std::exchange(means_, Means(lineup_)).as_json());
    settings.back().update({{"generator", id.generator},
                            {"size", to_string(id.size)},
                            {"cells", id.size.cells()},
                            {"density", density_text(id.density)}});
  }

  Sweep sweep_;
  Lineup lineup_;
  std::vector<std::string> labels_;
  std::vector<Column> columns_ = untimed_columns();
  Source source_;
  Means means_;
  std::uint64_t done_ = 0;
  std::uint64_t failed_ = 0;
};

std::optional<Experiment> under_way;

}  // namespace

Json plan_experiment(const Json& request) { return Experiment(request).plan(); }

Json begin_experiment(const Json& request) {
  under_way.emplace(request);
  return Json::object();
}

Json continue_experiment(const Json& /*request*/) { return under_way.value().work(); }

}  // namespace mazemark::playground
