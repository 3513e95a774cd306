#pragma once

#include <functional>
#include <memory>

#include "scene.hpp"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace mazemark::picture {

/// Smooth text in DejaVu Sans, which is built into the program so that a PNG needs no font file.
class Lettering {
 public:
  explicit Lettering(bool is_small);

  /// Calls `paint` for each pixel that has ink, counted from the label's corner.
  void draw(const Label& label, const std::function<void(Point, double opacity)>& paint) const;

 private:
  /// The library owns the face.
  std::shared_ptr<FT_LibraryRec_> library_;
  FT_FaceRec_* face_ = nullptr;
  int baseline_;
};

}  // namespace mazemark::picture
