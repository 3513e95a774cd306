#pragma once

#include "mazemark/errors.hpp"
#include "mazemark/pipeline.hpp"
#include "mazemark/text.hpp"

namespace mazemark {

/// Mazes are dealt out in turn, so every shard has its share of every size.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  [[nodiscard]] Selection selection() const { return {index, count}; }
  [[nodiscard]] std::string text() const { return fmt::format("{}/{}", index, count); }
};

/// "I/N"
inline Shard parse_shard(std::string_view text) {
  constexpr std::uint64_t max_shards = 10'000;
  const auto parts = split(text, "/");
  if (parts.size() != 2) throw InputError("a shard is I/N, as in 0/4, not '{}'", excerpt(text));
  const std::uint64_t count = parse_whole(parts[1], "the number of shards", 1, max_shards);
  return {parse_whole(parts[0], "a shard's number", 0, count - 1), count};
}

}  // namespace mazemark
