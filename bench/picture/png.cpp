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

  /// A pixel is inked by how near its centre lies to the line, which smooths slants and ends.
  void stroke(Point from, Point to, int width, Colour colour) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double square = std::max(dx * dx + dy * dy, 1.0);
    const int reach = width / 2 + 1;
    const double shift = width % 2 == 0 ? 0.5 : 0;
    for (int y = std::min(from.y, to.y) - reach; y <= std::max(from.y, to.y) + reach; ++y) {
      for (int x = std::min(from.x, to.x) - reach; x <= std::max(from.x, to.x) + reach; ++x) {
        const double across = x + shift - from.x;
        const double below = y + shift - from.y;
        const double along = std::clamp((across * dx + below * dy) / square, 0.0, 1.0);
        const double cover =
            (width + 1) / 2.0 - std::hypot(across - along * dx, below - along * dy);
        if (cover > 0) fill({{x, y}, {1, 1}}, colour, std::min(cover, 1.0));
      }
    }
  }

  void write(const Label& label, const Lettering& lettering) {
    lettering.draw(label, [&](Point at, double opacity) {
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
  const Lettering large(false);
  const Lettering small(true);
  for (const Label& label : scene.labels) canvas.write(label, label.is_small ? small : large);
  return canvas.png();
}

}  // namespace mazemark::picture
