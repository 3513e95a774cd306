// A picture in pixels, ready for either file format.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "mazemark/grid.hpp"

namespace mazemark::picture {

using Colour = std::array<int, 3>;

struct Point {
  int x = 0;
  int y = 0;
  friend bool operator==(Point, Point) = default;
};

struct Box {
  Point corner;
  Size size;
};

/// Boxes and a line in one colour.
struct Layer {
  Colour colour{};
  double opacity = 1;
  /// When it shows in an animation, as a share of the longest search.
  double moment = 0;
  std::vector<Box> boxes{};
  std::vector<Point> line{};
  int line_width = 1;
};

struct Label {
  Point corner;
  std::string text;
};

inline constexpr int line_height = 24;
/// Neither font is wider on average.
inline constexpr int character_width = 11;
inline constexpr Colour ink{34, 38, 46};

/// Layers are painted in order on white, then the labels in ink.
struct Scene {
  Size size;
  std::vector<Layer> layers{};
  std::vector<Label> labels{};
};

std::string as_png(const Scene& scene);
std::string as_svg(const Scene& scene, bool is_animated);

}  // namespace mazemark::picture
