// PBM, PGM and PPM, as text or as bytes.
#include <cctype>

#include "raster.hpp"

namespace mazemark::formats {
namespace {

class NetpbmReader {
 public:
  explicit NetpbmReader(std::string_view bytes)
      : kind_((bytes[1] - '1') % 3), is_text_(bytes[1] <= '3'), unread_(bytes.substr(2)) {}

  Raster read(const Classify& classify) {
    const std::uint64_t width = number();
    const std::uint64_t height = number();
    maxval_ = kind_ == bitmap ? 1 : number();
    if (maxval_ == 0 || maxval_ > UINT16_MAX)
      throw InputError("the PGM's greatest value is {}, not from 1 to 65535", maxval_);
    Raster raster(width, height, unread_.size(), 8);
    const std::uint64_t sample_bytes = (maxval_ > UINT8_MAX ? 2 : 1) * (kind_ == pixmap ? 3 : 1);
    const std::uint64_t length =
        height * (kind_ == bitmap ? (width + 7) / 8 : width * sample_bytes);
    if (!is_text_) end_header(length);
    CachedClassify classified(classify);
    std::uint8_t* out = raster.values.data();
    for (std::uint64_t row = 0; row < height; ++row) {
      for (std::uint64_t col = 0; col < width; ++col) *out++ = classified(pixel(col));
    }
    return raster;
  }

 private:
  static constexpr int bitmap = 0;
  static constexpr int pixmap = 2;

  /// One blank ends the header. Windows may have made two of it, and writers differ on whether the
  /// end of a comment counts as one, so the length of the pixels decides.
  void end_header(std::uint64_t length) {
    if (unread_.starts_with(" #") && unread_.size() > length + 2) byte();
    while (unread_.starts_with('#')) {
      while (byte() != '\n') continue;
    }
    if (unread_.starts_with("\r\n") && unread_.size() == length + 2) byte();
    if (unread_.size() > length) byte();
  }

  std::uint8_t byte() {
    if (unread_.empty()) throw InputError("the PGM is cut short");
    const auto first = static_cast<std::uint8_t>(unread_[0]);
    unread_.remove_prefix(1);
    return first;
  }

  unsigned first_digit() {
    std::uint8_t next = byte();
    for (bool is_comment = false; is_comment || next == '#' || std::isspace(next) != 0;
         next = byte())
      is_comment = next == '#' || (is_comment && next != '\n' && next != '\r');
    if (std::isdigit(next) == 0) throw InputError("the PGM has other text in place of a number");
    return next - '0';
  }

  std::uint64_t number() {
    std::uint64_t value = first_digit();
    while (!unread_.empty() && unread_[0] >= '0' && unread_[0] <= '9')
      value = std::min<std::uint64_t>(10 * value + (byte() - '0'), UINT32_MAX);
    return value;
  }

  std::uint8_t sample() {
    std::uint64_t value = is_text_ ? number() : byte();
    if (!is_text_ && maxval_ > UINT8_MAX) value = value << 8U | byte();
    if (value > maxval_) throw InputError("the PGM has a value above its greatest, {}", maxval_);
    return maxval_ == UINT8_MAX ? value : (value * UINT8_MAX + maxval_ / 2) / maxval_;
  }

  Pixel pixel(std::uint64_t col) {
    if (kind_ == pixmap) return {sample(), sample(), sample(), 255};
    std::uint8_t grey = 0;
    if (kind_ != bitmap) {
      grey = sample();
    } else {
      if (!is_text_ && col % 8 == 0) bits_ = byte();
      const unsigned is_black = is_text_ ? first_digit() : bits_ >> (7 - col % 8) & 1U;
      grey = is_black != 0 ? 0 : 255;
    }
    return {grey, grey, grey, 255};
  }

  int kind_;
  bool is_text_;
  std::string_view unread_;
  std::uint64_t maxval_ = 1;
  unsigned bits_ = 0;
};

}  // namespace

Raster decode_netpbm(std::string_view bytes, const Classify& classify) {
  return NetpbmReader(bytes).read(classify);
}

}  // namespace mazemark::formats
