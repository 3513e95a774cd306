// Windows bitmaps: with a palette, plain or in runs, or with masks for their channels.
#include <algorithm>

#include "raster.hpp"

namespace mazemark::formats {
namespace {

class BmpReader {
 public:
  explicit BmpReader(std::string_view bytes)
      : bytes_(bytes),
        data_(number(10, 4)),
        header_(number(14, 4)),
        depth_(number(is_os2() ? 24 : 28, 2)),
        coding_(header_ < 20 ? 0 : number(30, 4)),
        height_(static_cast<std::int32_t>(is_os2() ? number(20, 2) : number(22, 4))),
        raster_(number(18, is_os2() ? 2 : 4), std::abs(height_), bytes.size(),
                is_in_runs() ? 4096 : 8) {}

  Raster read(const Classify& classify) && {
    const bool has_palette = depth_ == 1 || depth_ == 2 || depth_ == 4 || depth_ == 8;
    const bool has_channels = depth_ == 16 || depth_ == 24 || depth_ == 32;
    const bool is_known = coding_ == 0   ? has_palette || has_channels
                          : is_in_runs() ? depth_ == 8 / coding_
                                         : coding_ == with_masks && has_channels;
    if (!is_known) throw InputError("the BMP is of a rare kind; save it as PNG");
    if (has_channels) {
      read_channels(classify);
    } else {
      read_indices(classify);
    }
    return std::move(raster_);
  }

 private:
  static constexpr std::uint32_t with_masks = 3;

  /// The oldest header has sizes of two bytes, and colours of three.
  [[nodiscard]] bool is_os2() const { return header_ == 12; }
  [[nodiscard]] bool is_in_runs() const { return coding_ == 1 || coding_ == 2; }

  [[nodiscard]] std::uint32_t number(std::size_t offset, std::size_t length) const {
    if (offset + length > bytes_.size()) throw InputError("the BMP is cut short");
    std::uint32_t value = 0;
    for (std::size_t i = length; i-- > 0;)
      value = value << 8U | static_cast<std::uint8_t>(bytes_[offset + i]);
    return value;
  }

  /// Pixels of less than a byte begin at its high end.
  [[nodiscard]] std::uint32_t value_at(std::size_t first, std::size_t place) const {
    if (depth_ >= 8) return number(first + place * depth_ / 8, depth_ / 8);
    return number(first + place * depth_ / 8, 1) >> (8 - depth_ - place * depth_ % 8) &
           ((1U << depth_) - 1);
  }

  /// Rows are stored from the bottom up, unless the height is negative.
  void put(std::int64_t row, std::int64_t col, std::uint8_t value) {
    if (row >= raster_.size.height || col >= raster_.size.width) return;
    raster_.values[(height_ < 0 ? row : height_ - 1 - row) * raster_.size.width + col] = value;
  }

  template <class Convert>
  void read_rows(Convert convert) {
    const std::size_t stride = (std::size_t{depth_} * raster_.size.width + 31) / 32 * 4;
    for (int row = 0; row < raster_.size.height; ++row) {
      for (int col = 0; col < raster_.size.width; ++col)
        put(row, col, convert(value_at(data_ + row * stride, col)));
    }
  }

  void read_channels(const Classify& classify) {
    std::array<std::uint32_t, 4> masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    if (depth_ == 16) masks = {0x7C00, 0x3E0, 0x1F, 0};
    if (coding_ == with_masks)
      masks = {number(54, 4), number(58, 4), number(62, 4), header_ >= 56 ? number(66, 4) : 0};
    // Many programs leave the fourth byte at zero, and do not mean a clear picture by it.
    std::uint32_t used = 0;
    if (depth_ != 24) read_rows([&](std::uint32_t value) { return (used |= value) & 0U; });
    const bool has_alpha = (used & masks[3]) != 0;
    CachedClassify classified(classify);
    read_rows([&](std::uint32_t value) {
      const auto channel = [&](std::uint32_t mask) {
        return static_cast<std::uint8_t>(mask == 0 ? 0 : std::uint64_t{value & mask} * 255 / mask);
      };
      const std::uint8_t alpha = has_alpha ? channel(masks[3]) : 255;
      return classified({channel(masks[0]), channel(masks[1]), channel(masks[2]), alpha});
    });
  }

  void read_indices(const Classify& classify) {
    CachedClassify classified(classify);
    const auto convert = [&](std::uint32_t index) {
      const std::size_t entry = std::size_t{14} + header_ + (is_os2() ? 3 : 4) * std::size_t{index};
      if (entry + 3 > data_) throw InputError("the BMP uses a colour that its palette lacks");
      const auto channel = [&](int place) {
        return static_cast<std::uint8_t>(number(entry + place, 1));
      };
      return classified({channel(2), channel(1), channel(0), 255});
    };
    if (!is_in_runs()) return read_rows(convert);
    // Pixels that the runs pass over have the first colour.
    std::ranges::fill(raster_.values, convert(0));
    read_runs(convert);
  }

  template <class Convert>
  void read_runs(Convert convert) {
    enum Escape : std::uint8_t { next_row, end, jump };
    std::int64_t row = 0;
    std::int64_t col = 0;
    for (std::size_t at = data_; row < raster_.size.height; at += 2) {
      const std::uint32_t count = number(at, 1);
      const std::uint32_t code = number(at + 1, 1);
      if (count > 0) {
        for (std::uint32_t i = 0; i < count; ++i)
          put(row, col++, convert(value_at(at + 1, i % (8 / depth_))));
      } else if (code == end) {
        return;
      } else if (code == next_row) {
        ++row;
        col = 0;
      } else if (code == jump) {
        col += number(at += 2, 1);
        row += number(at + 1, 1);
      } else {
        for (std::uint32_t i = 0; i < code; ++i) put(row, col++, convert(value_at(at + 2, i)));
        at += (std::size_t{code} * depth_ + 15) / 16 * 2;
      }
    }
  }

  std::string_view bytes_;
  std::size_t data_;
  std::uint32_t header_;
  std::uint32_t depth_;
  std::uint32_t coding_;
  std::int64_t height_;
  Raster raster_;
};

}  // namespace

Raster decode_bmp(std::string_view bytes, const Classify& classify) {
  return BmpReader(bytes).read(classify);
}

}  // namespace mazemark::formats
