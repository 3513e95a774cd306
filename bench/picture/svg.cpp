#include <fmt/format.h>

#include "mazemark/text.hpp"
#include "scene.hpp"

namespace mazemark {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(text))
    safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  return safe;
}

}  // namespace mazemark

namespace mazemark::picture {
namespace {

std::string hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

std::string shapes_of(const Layer& layer) {
  std::string svg;
  if (!layer.boxes.empty()) {
    svg += fmt::format(R"(<path shape-rendering="crispEdges" fill="{}" fill-opacity="{:.3g}" d=")",
                       hex(layer.colour), layer.opacity);
    for (const auto [corner, size] : layer.boxes)
      svg += fmt::format("M{} {}h{}v{}H{}z", corner.x, corner.y, size.width, size.height, corner.x);
    svg += "\"/>";
  }
  if (!layer.line.empty()) {
    svg += fmt::format(
        R"(<polyline fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round" stroke-linecap="round" points=")",
        hex(layer.colour), layer.line_width);
    for (const auto [x, y] : layer.line) svg += fmt::format("{},{} ", x, y);
    svg += "\"/>";
  }
  return svg;
}

/// The searches take six seconds of each eight; the finished picture holds for the rest.
std::string appearing_at(double moment) {
  return fmt::format(R"(<animate attributeName="opacity" values="0;1" keyTimes="0;{:.4f}" )"
                     R"(calcMode="discrete" dur="8s" repeatCount="indefinite"/>)",
                     0.75 * moment);
}

}  // namespace

std::string as_svg(const Scene& scene, bool is_animated) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" font-size="17"><rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      scene.size.width, scene.size.height);
  for (const Layer& layer : scene.layers) {
    if (layer.boxes.empty() && layer.line.empty()) continue;
    svg += fmt::format("<g>{}{}</g>\n",
                       is_animated && layer.moment > 0 ? appearing_at(layer.moment) : "",
                       shapes_of(layer));
  }
  for (const auto& [corner, text, anchor, is_small] : scene.labels) {
    constexpr std::array anchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
    svg += fmt::format(R"(<text x="{}" y="{}" fill="{}"{}{}>{}</text>)"
                       "\n",
                       corner.x, corner.y + (is_small ? 10 : 15), hex(ink),
                       anchors.at(static_cast<std::size_t>(anchor)),
                       is_small ? R"( font-size="12")" : "", escaped(text));
  }
  return svg + "</svg>\n";
}

}  // namespace mazemark::picture
