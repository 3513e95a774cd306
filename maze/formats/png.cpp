// Pictures with one pixel a cell. Light is open, and so is transparent.
#include <png.h>

#include <memory>

#include "readers.hpp"

namespace mazemark {
namespace formats {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Sketch read_png(std::string_view bytes) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> cleanup(&image, png_image_free);
  const auto require = [&](int succeeded) {
    if (succeeded == 0) throw InputError("the PNG cannot be read: {}", image.message);
  };
  require(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));

  const Size size = checked_size(image.width, image.height);
  constexpr std::uint64_t most_pixels_a_byte = 8 * 1032;  // deflate's limit, at one bit a pixel
  if (size.cells() / most_pixels_a_byte > bytes.size()) {
    throw InputError("the PNG claims {} pixels, more than its {} bytes can hold", to_string(size),
                     bytes.size());
  }
  image.format = PNG_FORMAT_GRAY;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<png_byte> pixels(size.cells());
  const png_color white{255, 255, 255};
  require(png_image_finish_read(&image, &white, pixels.data(), 0, nullptr));

  Sketch sketch{Grid(size)};
  const png_byte* pixel = pixels.data();
  for (int row = 0; row < size.height; ++row) {
    for (int col = 0; col < size.width; ++col) {
      if (*pixel++ >= 128) sketch.grid.open({row, col});
    }
  }
  return sketch;
}

}  // namespace formats

std::string write_png(Size size, std::string_view pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = size.width;
  image.height = size.height;
  image.format = pixels.size() == size.cells() ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels.data(), 0, nullptr) == 0) {
    throw WorkError("cannot encode a PNG: {}", image.message);
  }
  bytes.resize(length);
  return bytes;
}

std::string write_png(const Grid& grid) {
  return write_png(grid.size(), cell_bytes(grid, '\xFF', 0));
}

}  // namespace mazemark
