// Reading takes libpng's full interface, as its simplified one scrambles 16-bit interlaced files.
#include <png.h>

#include <cstring>

#include "raster.hpp"

namespace mazemark {
namespace formats {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                    [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Raster read(const Classify& classify) {
    constexpr std::uint64_t most_pixels_a_byte =
        8 * 1032;  // This is deflate's limit, at one bit a pixel.
    const std::size_t bytes = unread_.size();
    guarded([&] {
      png_set_read_fn(png_, this, on_read);
      png_set_user_limits(png_, INT32_MAX, INT32_MAX);
      png_read_info(png_, info_);
    });
    Raster raster(png_get_image_width(png_, info_), png_get_image_height(png_, info_), bytes,
                  most_pixels_a_byte);
    guarded([&] {
      png_set_expand(png_);
      png_set_strip_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      png_read_update_info(png_, info_);
    });
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      read_pass(raster, {0, 0}, {1, 1}, classify);
      return raster;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      read_pass(raster, {PNG_PASS_START_ROW(pass), PNG_PASS_START_COL(pass)},
                {PNG_PASS_ROW_OFFSET(pass), PNG_PASS_COL_OFFSET(pass)}, classify);
    }
    return raster;
  }

 private:
  /// libpng reports an error by a long jump, so `call` must own nothing that needs destroying.
  template <class Call>
  void guarded(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw InputError("the PNG cannot be read: {}", message_);
    call();
  }

  void read_pass(Raster& raster, Cell first, Cell step, const Classify& classify) {
    if (first.col >= raster.size.width) return;
    std::vector<Pixel> pixels(raster.size.width);
    CachedClassify classified(classify);
    for (int row = first.row; row < raster.size.height; row += step.row) {
      guarded([&] { png_read_row(png_, reinterpret_cast<png_bytep>(pixels.data()), nullptr); });
      const Pixel* pixel = pixels.data();
      for (int col = first.col; col < raster.size.width; col += step.col, ++pixel)
        raster.values[raster.index_of({row, col})] = classified(*pixel);
    }
  }

  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (unread.size() < count) png_error(png, "it is cut short");
    std::memcpy(into, unread.data(), count);
    unread.remove_prefix(count);
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->message_ = message;
    png_longjmp(png, 1);
  }

  std::string_view unread_;
  std::string message_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Raster decode_png(std::string_view bytes, const Classify& classify) {
  return PngReader(bytes).read(classify);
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
