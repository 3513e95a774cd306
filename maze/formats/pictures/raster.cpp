// Leptonica decodes every format but PNG, where it loses some kinds of transparency.
#include "raster.hpp"

#include <leptonica/allheaders.h>

#include <cctype>
#include <cstring>
#include <memory>

namespace mazemark::formats {
namespace {

using Picture = std::unique_ptr<PIX, void (*)(PIX*)>;

Picture owned(PIX* picture) {
  return {picture, [](PIX* dead) { pixDestroy(&dead); }};
}

template <class Number>
std::uint64_t size_at(std::string_view bytes, std::size_t offset) {
  Number number = 0;
  if (bytes.size() >= offset + sizeof number) std::memcpy(&number, &bytes[offset], sizeof number);
  return std::abs(std::int64_t{number});
}

/// Leptonica decodes a whole BMP or GIF to tell its size, so those two sizes are read here.
Raster empty_raster(std::string_view bytes, std::string_view format) {
  if (format == "GIF")
    return {size_at<std::uint16_t>(bytes, 6), size_at<std::uint16_t>(bytes, 8), bytes.size(), 4096};
  if (format == "BMP")
    return {size_at<std::int32_t>(bytes, 18), size_at<std::int32_t>(bytes, 22), bytes.size(), 8};
  int width = 0;
  int height = 0;
  int depth = 0;
  int channels = 0;
  if (pixReadHeaderMem(reinterpret_cast<const l_uint8*>(bytes.data()), bytes.size(), nullptr,
                       &width, &height, &depth, &channels, nullptr) != 0)
    throw InputError("the {}'s header is broken, or claims a size past the limit", format);
  Raster raster(width, height, bytes.size(), format == "JPEG" ? 512 : 8);
  // Leptonica would fill a picture that is cut short with black.
  if (format == "PGM" && bytes[1] >= '4' &&
      raster.size.cells() * channels * (depth == 1 ? 1 : std::max(depth, 8)) / 8 > bytes.size())
    throw InputError("the {} is cut short", format);
  return raster;
}

/// Leptonica ignores the colour that a GIF's control block makes transparent.
void whiten_transparent_colour(std::string_view gif, PIX* picture) {
  const std::size_t block = gif.substr(0, 2048).find("\x21\xF9\x04");
  if (block == std::string_view::npos || block + 6 >= gif.size() || (gif[block + 3] & 1) == 0)
    return;
  pixcmapResetColor(pixGetColormap(picture), static_cast<unsigned char>(gif[block + 6]), 255, 255,
                    255);
}

}  // namespace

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
  // Leptonica would print its own errors.
  [[maybe_unused]] static const int old_severity = setMsgSeverity(L_SEVERITY_NONE);
  // It reads twelve bytes to tell formats apart, even of a shorter file.
  const std::string padded = std::string(bytes) + (format == "PGM" ? std::string(12, '\n') : "");
  Raster raster = empty_raster(padded, *format);
  const auto* const data = reinterpret_cast<const l_uint8*>(padded.data());
  int warnings = 0;
  const Picture decoded =
      owned(format == "JPEG" ? pixReadMemJpeg(data, padded.size(), 0, 1, &warnings, 0)
                             : pixReadMem(data, padded.size()));
  if (!decoded || warnings > 0 ||
      Size{pixGetWidth(decoded.get()), pixGetHeight(decoded.get())} != raster.size)
    throw InputError("the {} is broken, or of a rare kind; save it as PNG", *format);
  if (format == "GIF") whiten_transparent_colour(bytes, decoded.get());
  // The conversion alone would ignore a palette of two colours.
  const Picture plain = owned(pixRemoveColormap(decoded.get(), REMOVE_CMAP_TO_FULL_COLOR));
  const Picture colours = owned(pixConvertTo32(plain.get()));
  if (!colours) throw InputError("the {} is too large to decode; save it as PNG", *format);

  const std::span pixels(pixGetData(colours.get()), raster.values.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(pixels[i] >> shift); };
    raster.values[i] =
        classify({channel(L_RED_SHIFT), channel(L_GREEN_SHIFT), channel(L_BLUE_SHIFT), 255});
  }
  return raster;
}

}  // namespace mazemark::formats
