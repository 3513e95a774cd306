#include <algorithm>
#include <cmath>

#include "lettering.hpp"
#include "mazemark/formats.hpp"
#include "scene.hpp"

namespace mazemark::picture {
namespace {

class Canvas {
 public:
  explicit Canvas(Size size) : size_(size), pixels_(3 * size.cells(), '\xFF') {}

  void fill(Box box, Colour colour, double opacity = 1) {
    const auto [left_edge, top] = box.corner;
    for (int y = std::max(top, 0); y < std::min(top + box.size.height, size_.height); ++y) {
      for (int x = std::max(left_edge, 0); x < std::min(left_edge + box.size.width, size_.width);
           ++x) {
        for (std::size_t channel = 0; channel < colour.size(); ++channel) {
          char& value = pixels_[3 * (std::size_t{1} * y * size_.width + x) + channel];
          value = static_cast<char>(
              std::lround(std::lerp(static_cast<unsigned char>(value), colour[channel], opacity)));
        }
      }
    }
  }

  void stroke(Point from, Point to, int width, Colour colour) {
    const int length = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
    for (int i = 0; i <= length; ++i) {
      const Point at{from.x + (to.x - from.x) * i / length, from.y + (to.y - from.y) * i / length};
      fill({{at.x - width / 2, at.y - width / 2}, {width, width}}, colour);
    }
  }

  void write(const Label& label, const Lettering& lettering) {
    lettering.draw(label.text, [&](Point at, double opacity) {
      fill({{label.corner.x + at.x, label.corner.y + at.y}, {1, 1}}, ink, opacity);
    });
  }

  [[nodiscard]] std::string png() const { return write_png(size_, pixels_); }

 private:
  Size size_;
  std::string pixels_;
};

}  // namespace

std::string as_png(const Scene& scene) {
  Canvas canvas(scene.size);
  for (const Layer& layer : scene.layers) {
    for (const Box box : layer.boxes) canvas.fill(box, layer.colour, layer.opacity);
    for (std::size_t i = 1; i < layer.line.size(); ++i)
      canvas.stroke(layer.line[i - 1], layer.line[i], layer.line_width, layer.colour);
  }
  const Lettering lettering;
  for (const Label& label : scene.labels) canvas.write(label, lettering);
  return canvas.png();
}

}  // namespace mazemark::picture
