#include "mazemark/merge.hpp"

#include <filesystem>

#include "results_file.hpp"
#include "written_rows.hpp"

namespace mazemark {
namespace {

struct Piece {
  std::string path;
  Shard shard;
  /// Its plan is that of the whole sweep.
  Manifest manifest;
};

Piece piece_at(const std::string& path) {
  if (path.ends_with(".json") || !std::filesystem::is_regular_file(path))
    throw InputError("{} is not a CSV file", path);
  Piece piece{path, {}, read_manifest(path)};
  const auto setting = piece.manifest.plan.extract("shard");
  if (!setting) throw InputError("{} is not a shard: it was run without --shard", path);
  piece.shard = parse_shard(setting.mapped());
  return piece;
}

bool is_whole(const Piece& piece) {
  WrittenRows rows(piece.path, piece.manifest);
  while (rows.next_maze()) continue;
  const std::uint64_t expected = piece.shard.selection().count_in(piece.manifest.mazes);
  return piece.manifest.complete && rows.mazes() == expected &&
         rows.bytes() == std::filesystem::file_size(piece.path);
}

/// By shard number. Every fault is named at once, as each can take a day to mend.
std::map<std::uint64_t, Piece> full_set(const std::vector<std::string>& paths) {
  const Piece first = piece_at(paths.front());
  std::map<std::uint64_t, Piece> pieces;
  std::vector<std::string> faults;
  for (const std::string& path : paths) {
    const Piece piece = piece_at(path);
    const std::string name = fmt::format("{} (shard {})", path, piece.shard.text());
    auto difference = first_difference(piece.manifest.plan, first.manifest.plan);
    if (piece.shard.count != first.shard.count)
      difference =
          fmt::format("the sweep has {} shards, not {}", piece.shard.count, first.shard.count);
    if (difference) {
      faults.push_back(
          fmt::format("{} is from another plan than {}: {}", name, first.path, *difference));
    } else if (const auto [place, is_new] = pieces.emplace(piece.shard.index, piece); !is_new) {
      faults.push_back(fmt::format("{} is repeated: it is also {}", name, place->second.path));
    } else if (!is_whole(piece)) {
      faults.push_back(name + " is incomplete; finish it with run --resume");
    }
  }
  std::vector<std::string> missing;
  for (Shard shard{0, first.shard.count}; shard.index < shard.count; ++shard.index) {
    if (!pieces.contains(shard.index)) missing.push_back(shard.text());
  }
  if (!missing.empty()) faults.push_back("missing: shard " + join(missing, ", "));
  if (!faults.empty()) throw InputError("cannot merge:\n  {}", join(faults, "\n  "));
  return pieces;
}

}  // namespace

RunTally merge(const std::vector<std::string>& shards, const Destination& destination) {
  constexpr std::size_t bytes_a_write = 1U << 20U;
  if (shards.empty()) throw InputError("name the CSV of every shard");
  const auto pieces = full_set(shards);

  Manifest whole = pieces.at(0).manifest;
  whole.rows = 0;
  whole.parts.clear();
  std::vector<WrittenRows> sources;
  for (const auto& [index, piece] : pieces) {
    sources.emplace_back(piece.path, piece.manifest);
    whole.rows += piece.manifest.rows;
    for (Facts part : piece.manifest.parts) {
      part["shard"] = piece.shard.text();
      whole.parts.push_back(std::move(part));
    }
    whole.parts.push_back(maker_of(piece.manifest));
    whole.parts.back()["shard"] = piece.shard.text();
  }

  ResultsFile file(destination, whole, shards);
  file.start();
  std::string rows;
  for (std::uint64_t maze = 0; maze < whole.mazes; ++maze) {
    const auto next = sources[maze % sources.size()].next_maze();
    if (!next)
      throw WorkError("{} changed during the merge", pieces.at(maze % sources.size()).path);
    rows += *next;
    if (rows.size() >= bytes_a_write) file.write(std::exchange(rows, {}));
  }
  file.write(rows);
  file.finish();

  RunTally tally{.rows = whole.rows};
  for (const WrittenRows& source : sources) tally.failed_rows += source.failed_rows();
  return tally;
}

}  // namespace mazemark
