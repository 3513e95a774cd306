#include "lettering.hpp"

#include <leptonica/allheaders.h>

#include <algorithm>

#include "mazemark/errors.hpp"

namespace mazemark::picture {
namespace {

// The font has one bit a pixel. Drawing it large and shrinking it smooths its edges.
constexpr int shrink = 4;

auto owned(PIX* picture) {
  return std::unique_ptr<PIX, void (*)(PIX*)>(picture, [](PIX* dead) { pixDestroy(&dead); });
}

}  // namespace

Lettering::Lettering(bool is_small)
    : font_(bmfCreate(nullptr, is_small ? 12 : 18), [](L_BMF* dead) { bmfDestroy(&dead); }),
      baseline_(is_small ? 10 : 15) {
  if (!font_) throw WorkError("cannot load Leptonica's font");
}

void Lettering::draw(const Label& label, const std::function<void(Point, double)>& paint) const {
  std::string text = label.text;
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~'; }, '?');
  int width = 0;
  bmfGetStringWidth(font_.get(), text.c_str(), &width);
  const auto large = owned(pixCreate(width + 2 * shrink, shrink * line_height, 1));
  pixSetTextline(large.get(), font_.get(), text.c_str(), 1, 0, shrink * baseline_, nullptr,
                 nullptr);
  const auto small = owned(pixScaleToGray4(large.get()));
  for (int y = 0; y < pixGetHeight(small.get()); ++y) {
    for (int x = 0; x < pixGetWidth(small.get()); ++x) {
      l_uint32 grey = 0;
      pixGetPixel(small.get(), x, y, &grey);
      if (grey < 255)
        paint({x - width * static_cast<int>(label.anchor) / (2 * shrink), y}, 1 - grey / 255.0);
    }
  }
}

}  // namespace mazemark::picture
