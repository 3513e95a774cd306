// Strict parsing of what users type. `what` names the value in the InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazemark/grid.hpp"

namespace mazemark {

std::string_view trim(std::string_view text, std::string_view unwanted = " \t\r\n");
std::string lower_case(std::string_view text);
/// Every field between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The non-empty fields between separators.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t");
/// The items of a comma list, trimmed. Throws InputError if there are none.
std::vector<std::string_view> list_items(std::string_view list, std::string_view what);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
template <class T, class Write>
std::string join(const std::vector<T>& values, std::string_view separator, Write write) {
  std::vector<std::string> parts;
  parts.reserve(values.size());
  for (const T& value : values) parts.push_back(write(value));
  return join(parts, separator);
}
/// Spells control characters, and bytes that are not UTF-8, as \xNN, so that the text is safe on a
/// terminal and in XML. The characters in `kept` stay.
std::string printable(std::string_view text, std::string_view kept = "\n\t");
/// Someone else's text, shortened and without control characters, for a message.
std::string excerpt(std::string_view text, std::size_t max_length = 60);

std::optional<std::uint64_t> to_whole(std::string_view text);
/// Finite numbers only.
std::optional<double> to_real(std::string_view text);

std::uint64_t parse_whole(std::string_view text, std::string_view what, std::uint64_t min = 0,
                          std::uint64_t max = UINT64_MAX);
double parse_real(std::string_view text, std::string_view what, double min, double max);
/// Gives " (did you mean NAME?)" if the text is a near miss of one of these, or else nothing.
std::string did_you_mean(std::string_view text, const std::vector<std::string>& names);
/// The index of `text` among `names`, in any letter case.
std::size_t parse_name(std::string_view text, std::string_view what,
                       const std::vector<std::string>& names);
/// "N" or "WIDTHxHEIGHT"
Size parse_size(std::string_view text);
/// "ROW,COL" or "ROWxCOL"
Cell parse_cell(std::string_view text, std::string_view what);

/// Throws unless `name` is a letter followed by letters, digits, `-`, `_` and `.`: safe in a
/// file name, a shell and a spreadsheet.
void require_plain_name(std::string_view name, std::string_view what);

}  // namespace mazemark
