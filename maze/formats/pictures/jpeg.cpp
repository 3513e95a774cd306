// A JPEG, turned as its EXIF says that it is to be shown.
#include <turbojpeg.h>

#include <memory>

#include "raster.hpp"

namespace mazemark::formats {
namespace {

/// Bytes past the end count as zero.
std::uint32_t exif_number(std::string_view bytes, std::size_t offset, std::size_t length,
                          bool is_big_endian = true) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < length && offset + length <= bytes.size(); ++i)
    value = value << 8U |
            static_cast<std::uint8_t>(bytes[offset + (is_big_endian ? i : length - 1 - i)]);
  return value;
}

/// EXIF numbers the eight ways to turn and mirror a picture from 1, which leaves it as it is.
std::uint32_t orientation_of(std::string_view jpeg) {
  constexpr std::uint32_t start_of_scan = 0xFFDA;
  constexpr std::uint32_t orientation_tag = 0x112;
  for (std::size_t at = 2; at + 4 < jpeg.size() && exif_number(jpeg, at, 2) != start_of_scan;
       at += 2 + exif_number(jpeg, at + 2, 2)) {
    // Fill bytes may come before a marker.
    while (at + 5 < jpeg.size() && jpeg[at + 1] == '\xFF') ++at;
    if (!jpeg.substr(at + 4).starts_with({"Exif\0\0", 6})) continue;
    const std::string_view exif = jpeg.substr(at + 10);
    const auto number = [&](std::size_t offset, std::size_t length) {
      return exif_number(exif, offset, length, exif.starts_with('M'));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
      const std::size_t first = directory + 2 + 12 * entry;
      if (number(first, 2) == orientation_tag) return number(first + 8, 2);
    }
    break;
  }
  return 1;
}

}  // namespace

Raster decode_jpeg(std::string_view bytes, const Classify& classify) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  const auto require = [&](int status) {
    if (status != 0)
      throw InputError("the JPEG cannot be read: {}; save it as PNG",
                       tjGetErrorStr2(decoder.get()));
  };
  const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int unused = 0;
  require(
      tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &unused, &unused));
  const std::uint32_t way = orientation_of(bytes);
  const bool swaps_axes = way >= 5 && way <= 8;
  const bool flips_columns = way == 2 || way == 3 || way == 7 || way == 8;
  const bool flips_rows = way == 3 || way == 4 || way == 6 || way == 7;
  Raster raster(swaps_axes ? height : width, swaps_axes ? width : height, bytes.size(), 512);
  std::vector<Pixel> pixels(raster.values.size());
  require(tjDecompress2(decoder.get(), data, bytes.size(),
                        reinterpret_cast<unsigned char*>(pixels.data()), width, 0, height,
                        TJPF_RGBA, TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS | TJFLAG_ACCURATEDCT));
  CachedClassify classified(classify);
  const Pixel* pixel = pixels.data();
  for (int row = 0; row < height; ++row) {
    for (int col = 0; col < width; ++col) {
      const Cell shown{flips_rows ? height - 1 - row : row, flips_columns ? width - 1 - col : col};
      raster.values[raster.index_of(swaps_axes ? Cell{shown.col, shown.row} : shown)] =
          classified(*pixel++);
    }
  }
  return raster;
}

}  // namespace mazemark::formats
