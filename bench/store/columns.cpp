#include "mazemark/columns.hpp"

#include <fmt/compile.h>
#include <xxhash.h>

#include <algorithm>
#include <charconv>

namespace mazemark {
namespace {

using Row = const RowSubject&;
using Csv = std::string&;

void put(Csv csv, std::optional<std::uint64_t> number) {
  if (!number) return;
  const fmt::format_int digits(*number);
  csv.append(digits.data(), digits.size());
}

void put_real(Csv csv, std::optional<double> number) {
  if (number) csv += fmt::format(FMT_COMPILE("{}"), *number);
}

void put_fraction(Csv csv, double fraction) {
  std::array<char, 16> digits{};
  csv.append(
      digits.data(),
      std::to_chars(digits.begin(), digits.end(), fraction, std::chars_format::fixed, 6).ptr);
}

void put_cost(Csv csv, Row row, std::optional<Cost> cost) {
  if (cost) csv += to_string(*cost, row.maze.instance.moves);
}

/// A name from a user's file must not need quoting, nor look like a formula to a spreadsheet.
void put_name(Csv csv, std::string_view name) {
  if (name.starts_with('-')) {
    csv += "%2D";
    name.remove_prefix(1);
  }
  csv += percent_encoded(name);
}

const MazeId* generated(Row row) { return std::get_if<MazeId>(&row.maze.origin); }
const Instance& instance(Row row) { return row.maze.instance; }
const Counts& counts(Row row) { return row.result->solution.counts; }

bool has_finished(Row row) {
  const Status status = row.result->verdict.status;
  return status != Status::timeout && status != Status::crashed;
}

using enum Column::Scope;

// clang-format off
constexpr auto table = std::to_array<Column>({
  {"maze", maze, [](Csv csv, Row row) { csv += row.maze.id(); }},
  {"generator", maze, [](Csv csv, Row row) {
     if (const MazeId* id = generated(row)) csv += id->generator; }},
  {"width", maze, [](Csv csv, Row row) { put(csv, instance(row).grid->width()); }},
  {"height", maze, [](Csv csv, Row row) { put(csv, instance(row).grid->height()); }},
  {"density", maze, [](Csv csv, Row row) {
     if (const MazeId* id = generated(row)) put_real(csv, id->density); }},
  {"seed", maze, [](Csv csv, Row row) {
     if (const MazeId* id = generated(row)) put(csv, id->seed); }},
  {"endpoints", maze, [](Csv csv, Row row) {
     if (const MazeId* id = generated(row)) csv += to_string(id->endpoints); }},
  {"moves", maze, [](Csv csv, Row row) { put(csv, direction_count(instance(row).moves)); }},
  {"wall_fraction", maze, [](Csv csv, Row row) {
     put_fraction(csv, instance(row).grid->wall_fraction()); }},
  {"start_row", maze, [](Csv csv, Row row) { put(csv, instance(row).start.row); }},
  {"start_col", maze, [](Csv csv, Row row) { put(csv, instance(row).start.col); }},
  {"goal_row", maze, [](Csv csv, Row row) { put(csv, instance(row).goal.row); }},
  {"goal_col", maze, [](Csv csv, Row row) { put(csv, instance(row).goal.col); }},
  {"solver", solver, [](Csv csv, Row row) { csv += row.solver; }},
  {"status", solver, [](Csv csv, Row row) { csv += to_string(row.result->verdict.status); }},
  {"path_length", solver, [](Csv csv, Row row) { put_cost(csv, row, row.result->verdict.cost); }},
  {"optimal_length", maze, [](Csv csv, Row row) { put_cost(csv, row, row.optimal); }},
  {"visited", solver, [](Csv csv, Row row) { put(csv, counts(row).visited); }},
  {"expanded", solver, [](Csv csv, Row row) { put(csv, counts(row).expanded); }},
  {"peak_frontier", solver, [](Csv csv, Row row) { put(csv, counts(row).peak_frontier); }},
  {"time_ns", measured, [](Csv csv, Row row) {
     if (has_finished(row)) put(csv, row.result->time_ns); }},

  {"checksum", maze, [](Csv csv, Row row) { csv += checksum_text(instance(row)); }, 2},
  {"filter", maze, [](Csv csv, Row row) { csv += to_string(row.maze.filter); }, 2},
  {"map", maze, [](Csv csv, Row row) {
     if (row.maze.scenario) put_name(csv, row.maze.scenario->map); }, 2},
  {"family", maze, [](Csv csv, Row row) { put_name(csv, row.maze.family); }, 2},
  {"bucket", maze, [](Csv csv, Row row) {
     if (row.maze.scenario) put(csv, row.maze.scenario->bucket); }, 2},
  {"published_length", maze, [](Csv csv, Row row) {
     if (row.maze.scenario) put_real(csv, row.maze.scenario->published_cost); }, 2},
  {"prepare_ns", measured, [](Csv csv, Row row) {
     if (const auto& cost = row.result->preparation) put(csv, cost->time_ns); }, 2},
  {"index_bytes", measured, [](Csv csv, Row row) {
     if (const auto& cost = row.result->preparation) put(csv, cost->bytes); }, 2},
  {"reason", solver, [](Csv csv, Row row) { csv += to_string(row.result->verdict.fault); }, 2},
});
// clang-format on

}  // namespace

std::span<const Column> columns_of(int format) {
  return {table.begin(), std::ranges::upper_bound(table, format, {}, &Column::since_format)};
}

std::size_t column_index(std::string_view name) {
  const auto* column = std::ranges::find(table, name, &Column::name);
  if (column == table.end()) throw InputError("there is no column {}", name);
  return column - table.begin();
}

std::string header_of(std::span<const Column> columns) {
  std::string header;
  for (const Column& column : columns) (header += column.name) += ',';
  header.back() = '\n';
  return header;
}

void append_rows(std::string& csv, std::span<const Column> columns, const Outcome& outcome,
                 std::span<const std::string> solvers) {
  // The fields of the maze are written once. Later rows copy them, a run of fields at a time.
  std::array<std::size_t, table.size() + 1> starts{};
  for (std::size_t solver = 0; solver < solvers.size(); ++solver) {
    const RowSubject row{outcome.maze, outcome.results.optimal, solvers[solver],
                         &outcome.results.by_solver[solver]};
    for (std::size_t i = 0; i < columns.size();) {
      const std::size_t first = i;
      while (solver > 0 && i < columns.size() && columns[i].scope == maze) ++i;
      if (i > first) {
        csv.append(csv, starts[first], starts[i] - starts[first]);
        continue;
      }
      if (solver == 0) starts[i] = csv.size();
      columns[i++].write(csv, row);
      csv += ',';
    }
    if (solver == 0) starts[columns.size()] = csv.size();
    csv.back() = '\n';
  }
}

std::uint64_t hash_of_rows(std::string_view rows, std::span<const Column> columns) {
  const auto first_measured = std::ranges::find(columns, measured, &Column::scope);
  std::uint64_t hash = 0;
  const auto add = [&](std::string_view text) {
    if (!text.empty()) hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
  };
  while (!rows.empty()) {
    std::string_view row = rows.substr(0, rows.find('\n'));
    rows.remove_prefix(row.size() + 1);
    // The measured fields lie near the end, so the row is taken apart from there.
    std::size_t start = row.size();
    for (auto column = columns.end(); column != first_measured;) {
      start = row.rfind(',', start - 1);
      if ((--column)->scope != measured) continue;
      add(row.substr(std::min(row.find(',', start + 1), row.size())));
      row = row.substr(0, start);
    }
    add(row);
  }
  return hash;
}

std::string checksum_text(const Instance& instance) {
  return fmt::format(FMT_COMPILE("x{:016x}"), checksum_of(instance));
}

}  // namespace mazemark
