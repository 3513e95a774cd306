#pragma once

#include <functional>
#include <memory>

#include "scene.hpp"

struct L_Bmf;

namespace mazemark::picture {

/// Smooth text from Leptonica's built-in font, so that a PNG needs no font file.
class Lettering {
 public:
  Lettering();

  /// Calls `paint` for each pixel that has ink, counted from the text's top-left corner.
  void draw(std::string text, const std::function<void(Point, double opacity)>& paint) const;

 private:
  std::shared_ptr<L_Bmf> font_;
};

}  // namespace mazemark::picture
