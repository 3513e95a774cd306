#include "mazemark/endpoint_rule.hpp"

#include <array>

#include "mazemark/errors.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

constexpr std::array names{"corners", "random", "connected", "farthest", "rooms", "apart"};

}  // namespace

std::string to_string(EndpointRule rule) {
  if (rule.kind != EndpointRule::apart) return names[rule.kind];
  return fmt::format("apart:{}..{}", rule.fewest_moves, rule.most_moves);
}

EndpointRule parse_endpoint_rule(std::string_view text) {
  const auto parts = split(text, ":");
  const auto kind = static_cast<EndpointRule::Kind>(
      parse_name(parts.front(), "endpoint rule", {names.begin(), names.end()}));
  if (parts.size() != (kind == EndpointRule::apart ? 2 : 1)) {
    throw InputError("only apart takes a distance, as in apart:100..140; '{}' is no endpoint rule",
                     excerpt(text));
  }
  if (kind != EndpointRule::apart) return kind;
  const std::size_t dots = parts[1].find("..");
  const auto fewest = parse_whole(parts[1].substr(0, dots), "a distance", 1, max_cells);
  const auto most = dots == std::string_view::npos
                        ? fewest
                        : parse_whole(parts[1].substr(dots + 2), "a distance", fewest, max_cells);
  return {kind, static_cast<std::uint32_t>(fewest), static_cast<std::uint32_t>(most)};
}

}  // namespace mazemark
