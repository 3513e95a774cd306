#pragma once

#include <functional>
#include <memory>

#include "scene.hpp"

struct L_Bmf;

namespace mazemark::picture {

/// Smooth text from Leptonica's built-in font, so that a PNG needs no font file.
class Lettering {
 public:
  explicit Lettering(bool is_small);

  /// Calls `paint` for each pixel that has ink, counted from the label's corner.
  void draw(const Label& label, const std::function<void(Point, double opacity)>& paint) const;

 private:
  std::shared_ptr<L_Bmf> font_;
  int baseline_;
};

}  // namespace mazemark::picture
