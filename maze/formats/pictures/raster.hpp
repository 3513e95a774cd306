#pragma once

#include <functional>

#include "sketch.hpp"

namespace mazemark::formats {

struct Pixel {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t alpha;

  friend bool operator==(Pixel, Pixel) = default;
};

/// A picture, with one byte of the reader's choosing for each pixel.
struct Raster {
  Size size;
  std::vector<std::uint8_t> values;

  /// Throws InputError, before any memory is taken, if a file of this length cannot hold the size.
  Raster(std::uint64_t width, std::uint64_t height, std::size_t bytes,
         std::uint64_t most_pixels_a_byte);

  [[nodiscard]] std::uint8_t at(Cell cell) const { return values[index_of(cell)]; }
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return std::size_t{1} * cell.row * size.width + cell.col;
  }
};

using Classify = std::function<std::uint8_t(Pixel)>;

/// Most pixels are like the one before.
class CachedClassify {
 public:
  explicit CachedClassify(const Classify& classify) : classify_(classify) {}

  std::uint8_t operator()(Pixel pixel) {
    if (pixel != last_) value_ = classify_(last_.emplace(pixel));
    return value_;
  }

 private:
  const Classify& classify_;
  std::optional<Pixel> last_;
  std::uint8_t value_ = 0;
};

/// The name of the picture's format, if the bytes are a picture that can be decoded.
std::optional<std::string_view> picture_format(std::string_view bytes);
/// Throws InputError.
Raster decode_picture(std::string_view bytes, const Classify& classify);
Raster decode_bmp(std::string_view bytes, const Classify& classify);
Raster decode_gif(std::string_view bytes, const Classify& classify);
Raster decode_jpeg(std::string_view bytes, const Classify& classify);
Raster decode_netpbm(std::string_view bytes, const Classify& classify);
Raster decode_png(std::string_view bytes, const Classify& classify);

}  // namespace mazemark::formats
