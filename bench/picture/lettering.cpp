#include "lettering.hpp"

#include <leptonica/allheaders.h>

#include <algorithm>

#include "mazemark/errors.hpp"

namespace mazemark::picture {
namespace {

// The font has one bit a pixel. Drawing it large and shrinking it smooths its edges.
constexpr int font_size = 18;
constexpr int shrink = 4;
constexpr int baseline = 15;

auto owned(PIX* picture) {
  return std::unique_ptr<PIX, void (*)(PIX*)>(picture, [](PIX* dead) { pixDestroy(&dead); });
}

}  // namespace

Lettering::Lettering()
    : font_(bmfCreate(nullptr, font_size), [](L_BMF* dead) { bmfDestroy(&dead); }) {
  if (!font_) throw WorkError("cannot load Leptonica's font");
}

void Lettering::draw(std::string text, const std::function<void(Point, double)>& paint) const {
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~'; }, '?');
  int width = 0;
  bmfGetStringWidth(font_.get(), text.c_str(), &width);
  const auto large = owned(pixCreate(width + 2 * shrink, shrink * line_height, 1));
  pixSetTextline(large.get(), font_.get(), text.c_str(), 1, 0, shrink * baseline, nullptr, nullptr);
  const auto small = owned(pixScaleToGray4(large.get()));
  for (int y = 0; y < pixGetHeight(small.get()); ++y) {
    for (int x = 0; x < pixGetWidth(small.get()); ++x) {
      l_uint32 grey = 0;
      pixGetPixel(small.get(), x, y, &grey);
      if (grey < 255) paint({x, y}, 1 - grey / 255.0);
    }
  }
}

}  // namespace mazemark::picture
