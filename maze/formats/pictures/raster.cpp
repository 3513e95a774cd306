#include "raster.hpp"

#include <cctype>

namespace mazemark::formats {

Raster::Raster(std::uint64_t width, std::uint64_t height, std::size_t bytes,
               std::uint64_t most_pixels_a_byte)
    : size(checked_size(width, height)) {
  if (size.cells() / most_pixels_a_byte > bytes) {
    throw InputError("the picture claims {} pixels, more than its {} bytes can hold",
                     to_string(size), bytes);
  }
  values.resize(size.cells());
}

std::optional<std::string_view> picture_format(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "PNG";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "JPEG";
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return "GIF";
  if (bytes.starts_with("BM") && bytes.size() > 18 && bytes[17] == '\0') return "BMP";
  const bool is_netpbm = bytes.size() > 7 && bytes[0] == 'P' && bytes[1] >= '1' &&
                         bytes[1] <= '6' && std::isspace(static_cast<unsigned char>(bytes[2])) != 0;
  return is_netpbm ? std::optional("PGM") : std::nullopt;
}

Raster decode_picture(std::string_view bytes, const Classify& classify) {
  const auto format = picture_format(bytes);
  if (!format) throw InputError("it is not a PNG, BMP, GIF, JPEG or PGM picture");
  if (format == "PNG") return decode_png(bytes, classify);
  if (format == "JPEG") return decode_jpeg(bytes, classify);
  if (format == "GIF") return decode_gif(bytes, classify);
  return format == "BMP" ? decode_bmp(bytes, classify) : decode_netpbm(bytes, classify);
}

}  // namespace mazemark::formats
