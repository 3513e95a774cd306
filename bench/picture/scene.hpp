// A picture in pixels, ready for either file format.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "mazemark/picture.hpp"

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

/// Boxes, and a line with round ends, in one colour.
struct Layer {
  Colour colour{};
  double opacity = 1;
  /// When it shows in an animation, as a share of the longest search.
  double moment = 0;
  std::vector<Box> boxes{};
  std::vector<Point> line{};
  int line_width = 1;
};

enum class Anchor : std::uint8_t { start, middle, end };

struct Label {
  /// This is on the text's top edge, at its anchor.
  Point corner;
  std::string text;
  Anchor anchor = Anchor::start;
  bool is_small = false;
};

inline constexpr int line_height = 24;
/// Neither font is wider on average.
inline constexpr int character_width = 10;
inline constexpr Colour ink{34, 38, 46};

/// Layers are painted in order on white, then the labels in ink.
struct Scene {
  Size size;
  std::vector<Layer> layers{};
  std::vector<Label> labels{};
};

std::string as_png(const Scene& scene);
std::string as_svg(const Scene& scene, bool is_animated);

inline std::string render(const Scene& scene, PictureKind kind) {
  return kind == PictureKind::png ? as_png(scene)
                                  : as_svg(scene, kind == PictureKind::animated_svg);
}

/// Tells a legal path's length, or on terrain its cost and its steps.
std::string caption_of(const Verdict& verdict, const Instance& maze);

}  // namespace mazemark::picture
