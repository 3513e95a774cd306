// NumPy's .npy format: one maze as a 2-D array, or many as a 3-D one.
#include <algorithm>
#include <cstring>

#include "cost_rows.hpp"
#include "mazemark/terrain.hpp"
#include "mazemark/text.hpp"
#include "readers.hpp"
#include "text/legend.hpp"

namespace mazemark {
namespace {

constexpr std::uint64_t each_byte = 0x0101010101010101;

/// Each byte becomes 1 unless it is 0.
constexpr std::uint64_t nonzero_bytes(std::uint64_t bytes) {
  constexpr std::uint64_t low_seven = 0x7F * each_byte;
  return (((bytes & low_seven) + low_seven) | bytes) >> 7U & each_byte;
}

constexpr std::string_view magic{"\x93NUMPY\x01\x00", 8};
constexpr std::size_t preamble_size = magic.size() + 2;

class Array {
 public:
  explicit Array(std::string_view bytes) {
    // From version 2 on, the header's length has four bytes.
    const std::size_t length_size = bytes.size() > 6 && bytes[6] > 1 ? 4 : 2;
    const std::size_t start = magic.size() + length_size;
    std::uint32_t length = 0;
    if (bytes.size() >= start) std::memcpy(&length, &bytes[magic.size()], length_size);
    if (bytes.size() < start + length) throw InputError("the NumPy array is cut short");
    header_ = bytes.substr(start, length);
    data_ = bytes.substr(start + length);

    const std::string_view type = value_of("descr", "'", '\'');
    item_size_ = type.size() == 3 ? type[2] - '0' : 0;
    const bool is_number =
        item_size_ > 0 && item_size_ <= 8 &&
        (type[1] == 'f' ? item_size_ % 4 == 0
                        : std::string_view("biu").find(type[1]) != std::string_view::npos);
    if (!is_number)
      throw InputError("the NumPy array's type is '{}', not bool, an integer, float32 or float64",
                       excerpt(type));
    kind_ = type[1];
    is_big_endian_ = type[0] == '>';
    is_fortran_ = value_of("fortran_order", "", ',') == "True";

    auto shape = formats::numbers_in(value_of("shape", "(", ')'));
    // A picture of one channel is far likelier than a stack of mazes that are one cell wide.
    if (shape.size() > 2 && shape.back() == 1) shape.pop_back();
    if (shape.size() != 2 && shape.size() != 3)
      throw InputError("the NumPy array has {} dimensions, but a maze has 2 and a stack of mazes 3",
                       shape.size());
    size = checked_size(shape.back(), shape[shape.size() - 2]);
    count = shape.size() == 3 ? shape[0] : 1;
    if (count == 0) throw InputError("there is no maze in it");
    if (count > data_.size() / item_size_ / size.cells())
      throw InputError("the NumPy array claims more values than it holds");
  }

  [[nodiscard]] formats::Table table_of(std::size_t maze) const {
    formats::Table table;
    for (int row = 0; row < size.height; ++row) {
      std::string& cells = table.rows.emplace_back(formats::Row{maze + 1, ""}).cells;
      for (int col = 0; col < size.width; ++col) {
        const double value = at(maze, row, col);
        cells += value == 0   ? '0'
                 : value == 1 ? '1'
                              : table.alphabet.code_of(fmt::format("{}", value));
      }
    }
    return table;
  }

  [[nodiscard]] formats::Sketch costs_of(std::uint64_t maze, const ReadOptions& options) const {
    formats::CostRows costs(options);
    for (int row = 0; row < size.height; ++row) {
      costs.begin_row(row + 1);
      for (int col = 0; col < size.width; ++col) costs.add(at(maze, row, col));
    }
    return costs.sketch();
  }

  Size size;
  std::size_t count = 0;

 private:
  /// The header is a Python dictionary. This gives the text of one value, without its brackets.
  [[nodiscard]] std::string_view value_of(std::string_view key, std::string_view opening,
                                          char closing) const {
    const std::size_t colon = header_.find(':', header_.find(key));
    const std::string_view rest =
        colon == std::string_view::npos ? "" : trim(header_.substr(colon + 1));
    if (rest.empty()) throw InputError("the NumPy array's header has no {}", key);
    const std::string_view value = rest.substr(rest.starts_with(opening) ? opening.size() : 0);
    return value.substr(0, value.find(closing));
  }

  [[nodiscard]] double at(std::uint64_t maze, std::uint64_t row, std::uint64_t col) const {
    const std::uint64_t index = is_fortran_ ? maze + count * (row + size.height * col)
                                            : (maze * size.height + row) * size.width + col;
    std::array<char, 8> item{};
    std::copy_n(&data_[index * item_size_], item_size_, item.begin());
    if (is_big_endian_) std::reverse(item.begin(), item.begin() + item_size_);
    const auto bits = std::bit_cast<std::uint64_t>(item);
    if (kind_ == 'f')
      return item_size_ == 8 ? std::bit_cast<double>(bits)
                             : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const int unused = 64 - 8 * item_size_;
    return kind_ == 'i' ? static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused)
                        : static_cast<double>(bits);
  }

  std::string_view header_;
  std::string_view data_;
  char kind_ = 0;
  int item_size_ = 0;
  bool is_big_endian_ = false;
  bool is_fortran_ = false;
};

}  // namespace

MazeFile formats::read_npy(std::string_view bytes, const ReadOptions& options) {
  const Array array(bytes);
  if (array.count > 4 && (array.size.width == 3 || array.size.width == 4) &&
      array.size.height > 4 && options.wall.empty() && options.costs.empty()) {
    throw InputError("its shape looks like a colour picture's; save it as PNG")
        .advising("if it is a stack of narrow mazes, give {}", {{"wall", "1"}});
  }
  const LineRange wanted = options.lines.value_or(LineRange{1, array.count});
  if (wanted.last > array.count)
    throw InputError("it has no maze {}, as it has only {}", wanted.last, array.count);
  MazeFile file{"NumPy array"};
  ReadOptions each = options;
  each.expects_path = options.expects_path && array.count == 1;
  for (std::size_t number = wanted.first; number <= wanted.last; ++number) {
    Sketch sketch = options.costs == numbers_as_costs
                        ? array.costs_of(number - 1, options)
                        : read_table(array.table_of(number - 1), each, {});
    sketch.row_lines.clear();
    file.queries.push_back({settle_endpoints(sketch, options), array.count > 1 ? number : 0});
    file.notes = std::move(sketch.notes);
  }
  return file;
}

bool formats::is_npy(std::string_view bytes) { return bytes.starts_with(magic.substr(0, 6)); }

std::string npy_header(std::string_view type, std::string_view shape) {
  std::string fields =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
  fields.resize(npy_header_size - preamble_size - 1, ' ');
  return fmt::format("{}{:c}{:c}{}\n", magic, npy_header_size - preamble_size, 0, fields);
}

void write_cell_bytes(const Grid& grid, char open, char wall, char* out) {
  const std::uint64_t walls = each_byte * static_cast<unsigned char>(wall);
  const auto change = static_cast<unsigned char>(open ^ wall);
  const char* const end = out + grid.size().cells();
  for (int row = 0; row < grid.height(); ++row, out += grid.width()) {
    const auto groups = std::as_bytes(grid.row(row));
    // Eight cells go at a time. Those past the row's end are overwritten by the next row's.
    for (int col = 0; col < grid.width(); col += 8) {
      const std::uint64_t own_bits =
          static_cast<std::uint64_t>(groups[col / 8]) * each_byte & 0x8040201008040201;
      const std::uint64_t bytes = walls ^ nonzero_bytes(own_bits) * change;
      if (end - (out + col) >= 8) {
        std::memcpy(out + col, &bytes, 8);
      } else {
        std::memcpy(out + col, &bytes, end - (out + col));
      }
    }
  }
}

std::string cell_bytes(const Grid& grid, char open, char wall) {
  std::string bytes(grid.size().cells(), wall);
  write_cell_bytes(grid, open, wall, bytes.data());
  return bytes;
}

void write_cell_costs(const Grid& grid, double* out) {
  for (int row = 0; row < grid.height(); ++row) {
    if (grid.terrain() != nullptr) {
      out = std::ranges::copy(grid.terrain()->row(row), out).out;
    } else {
      for (int col = 0; col < grid.width(); ++col)
        *out++ = grid.is_open({row, col}) ? 1 : Terrain::wall;
    }
  }
}

void lay_cell_costs(Grid& grid, const void* costs) {
  grid.lay_terrain([&](int row, std::span<double> out) {
    std::memcpy(out.data(), static_cast<const char*>(costs) + row * out.size_bytes(),
                out.size_bytes());
  });
}

Grid read_npy_record(std::string_view bytes, Size size) {
  constexpr std::uint64_t gathers_low_bits = 0x0102040810204080;
  Grid grid(size);
  for (int row = 0; row < size.height; ++row, bytes.remove_prefix(size.width)) {
    const auto groups = std::as_writable_bytes(grid.row(row));
    for (int col = 0; col < size.width; col += 8) {
      std::uint64_t eight = 0;
      if (bytes.size() - col >= 8) {
        std::memcpy(&eight, &bytes[col], 8);
      } else {
        std::memcpy(&eight, &bytes[col], bytes.size() - col);
      }
      groups[col / 8] = ~static_cast<std::byte>(nonzero_bytes(eight) * gathers_low_bits >> 56U);
    }
    grid.row(row).back() &= grid.last_word_mask();
  }
  return grid;
}

}  // namespace mazemark
