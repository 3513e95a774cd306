// NumPy's .npy format, version 1.0, as far as corpora use it.
#include "readers.hpp"

namespace mazemark {
namespace {

constexpr std::string_view magic{"\x93NUMPY\x01\x00", 8};
constexpr std::size_t preamble_size = magic.size() + 2;

}  // namespace

bool formats::is_npy(std::string_view bytes) { return bytes.starts_with(magic.substr(0, 6)); }

std::string npy_header(std::string_view type, std::string_view shape) {
  std::string fields =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
  fields.resize(npy_header_size - preamble_size - 1, ' ');
  return fmt::format("{}{:c}{:c}{}\n", magic, npy_header_size - preamble_size, 0, fields);
}

std::string cell_bytes(const Grid& grid, char open, char wall) {
  std::string bytes(grid.size().cells(), wall);
  char* byte = bytes.data();
  for (int row = 0; row < grid.height(); ++row) {
    for (int col = 0; col < grid.width(); ++col) *byte++ = grid.is_open({row, col}) ? open : wall;
  }
  return bytes;
}

Grid read_npy_record(std::string_view bytes, Size size) {
  Grid grid(size);
  const char* byte = bytes.data();
  for (int row = 0; row < size.height; ++row) {
    for (int col = 0; col < size.width; ++col) {
      grid.row(row)[col / 64] |= (*byte++ == 0 ? 1ULL : 0) << col % 64;
    }
  }
  return grid;
}

}  // namespace mazemark
