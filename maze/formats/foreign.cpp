// Files of kinds that are not read are named for what they are.
#include <algorithm>
#include <map>

#include "mazemark/text.hpp"
#include "readers.hpp"

namespace mazemark::formats {
namespace {

using namespace std::string_view_literals;

struct Kind {
  std::string_view signature;
  std::string_view what;
};

constexpr std::string_view unpack = "a compressed archive; unpack it first";
constexpr std::string_view utf16 = "UTF-16 text; save it as UTF-8";
constexpr std::string_view tiff = "a TIFF picture; save it as PNG";

constexpr auto kinds = std::to_array<Kind>({
    {"\xD0\xCF\x11\xE0", "an old Excel workbook or Word document; save the maze as CSV or text"},
    {"\x1F\x8B", unpack},
    {"\xFD"
     "7zXZ",
     unpack},
    {"7z\xBC\xAF", unpack},
    {"Rar!\x1A", unpack},
    {"\x28\xB5\x2F\xFD", unpack},
    {"BZh9", unpack},
    {"%PDF-", "a PDF document; save the maze as PNG"},
    {"{\\rtf", "a rich text document; save it as plain text"},
    {"II*\0"sv, tiff},
    {"MM\0*"sv, tiff},
    {"RIFF", "a WebP picture or another RIFF file; save a picture as PNG"},
    {"\x80\x02", "a Python pickle, which is never opened; save the array with numpy.save"},
    {"\x80\x03", "a Python pickle, which is never opened; save the array with numpy.save"},
    {"\x80\x04", "a Python pickle, which is never opened; save the array with numpy.save"},
    {"\x80\x05", "a Python pickle, which is never opened; save the array with numpy.save"},
    {"PAR1", "a Parquet file; give the folder of its dataset"},
    {"\x89HDF", "an HDF5 file; save the array with numpy.save"},
    {"MATLAB 5", "a MATLAB file; save the matrix as CSV"},
    {"\x7F"
     "ELF",
     "a program, not a maze"},
    {"\xFF\xFE", utf16},
    {"\xFE\xFF", utf16},
    {"<svg", "an SVG drawing; save it as PNG"},
    {"<?xml", "an XML file, such as an SVG drawing; save a drawing as PNG"},
    {"<!DOCTYPE", "a web page or another XML file, not a maze"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the file itself with git lfs pull"},
});

std::string_view kind_of_zip(std::string_view bytes) {
  const auto has = [&](std::string_view name) {
    return bytes.find(name) != std::string_view::npos;
  };
  if (has("xl/workbook") || has("opendocument.spreadsheet"))
    return "a workbook; save the sheet as CSV";
  if (has("word/document") || has("opendocument.text"))
    return "a word processor's document; save it as plain text";
  if (has(".npy")) return "a zip of NumPy arrays (.npz); unzip it, and name one .npy";
  return "a zip archive; unpack it first";
}

bool is_utf16_without_mark(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 64);
  const auto printable =
      std::ranges::count_if(head, [](char c) { return c >= ' ' || c == '\n' || c == '\r'; });
  return head.size() >= 4 && 2 * std::ranges::count(head, '\0') == std::ssize(head) &&
         2 * printable == std::ssize(head);
}

}  // namespace

bool is_list_of_coordinates(Lines lines) {
  constexpr std::size_t most_sampled = 200;
  std::map<std::size_t, std::size_t> lines_by_width;
  std::vector<std::uint64_t> firsts;
  for (const Line& line : lines.first(std::min(lines.size(), most_sampled))) {
    const auto numbers = numbers_in(line.text);
    if (numbers.size() < 2 || line.text.find('#') != npos || is_caption(trim(line.text))) continue;
    ++lines_by_width[numbers.size()];
    firsts.push_back(numbers[0]);
  }
  if (firsts.size() < 5 || 2 * firsts.size() < std::min(lines.size(), most_sampled) ||
      std::ranges::count_if(firsts, [](auto first) { return first > 1; }) < 3) {
    return false;
  }
  // Such a list is narrow, or else its lines differ in length. It is mostly in order.
  const auto [width, count] =
      *std::ranges::max_element(lines_by_width, {}, [](auto entry) { return entry.second; });
  const bool is_ordered = std::ranges::is_sorted(
      std::span(firsts).subspan(1, std::max<std::size_t>(4, firsts.size() / 3)));
  return (width == 2 && 2 * count > firsts.size()) ||
         (is_ordered && width <= 6 && (count > width || 2 * count < firsts.size()));
}

void refuse_foreign(std::string_view bytes, bool has_chosen_lines) {
  if (bytes.starts_with("PK\x03\x04")) throw InputError("it is {}", kind_of_zip(bytes));
  if (bytes.starts_with('<') && bytes.substr(0, 1024).find("tilewidth=") != npos) {
    if (has_chosen_lines) return;
    throw InputError("it is a Tiled map, and does not say which tiles are walls")
        .advising("if a layer is saved as CSV, name its rows with {} and its walls with {}",
                  {{"line"}, {"wall"}});
  }
  for (const auto& [signature, what] : kinds) {
    if (bytes.starts_with(signature)) throw InputError("it is {}", what);
  }
  if (is_utf16_without_mark(bytes)) throw InputError("it is {}", utf16);
  const auto is_control = [](char c) { return c >= 0 && c < '\t'; };
  if (bytes.find('\0') != std::string_view::npos ||
      std::ranges::any_of(bytes.substr(0, 256), is_control)) {
    throw InputError(
        "it is a binary file of a kind that is not read; those that are read are PNG, BMP, GIF, "
        "JPEG, PGM, .npy and 16x16 .maz");
  }
}

}  // namespace mazemark::formats
