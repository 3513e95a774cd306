#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mazemark {

/// How a generated maze gets its start and its goal.
struct EndpointRule {
  enum Kind : std::uint8_t { corners, random, connected, farthest, rooms, apart };

  constexpr EndpointRule(Kind rule = corners, std::uint32_t fewest = 0, std::uint32_t most = 0)
      : kind(rule), fewest_moves(fewest), most_moves(most) {}
  friend constexpr bool operator==(EndpointRule, EndpointRule) = default;

  Kind kind;
  /// Under `apart`, each maze's number draws a distance from this range, ends included.
  std::uint32_t fewest_moves;
  std::uint32_t most_moves;
};

/// It is the kind's name, or "apart:FEWEST..MOST".
std::string to_string(EndpointRule rule);
EndpointRule parse_endpoint_rule(std::string_view text);

}  // namespace mazemark
