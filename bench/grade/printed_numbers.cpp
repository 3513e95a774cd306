#include "printed_numbers.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

namespace mazemark {
namespace {

bool is_at(std::string_view text, std::size_t at, int (*is_of_kind)(int)) {
  return at < text.size() && is_of_kind(static_cast<unsigned char>(text[at])) != 0;
}

/// A time may well be "2.00" or "1.5e-05", but a length is not.
bool is_whole(std::string_view written, double number) {
  if (written.find_first_of("eE") != std::string_view::npos) return number == std::floor(number);
  return written.find('.') >= written.size() - 1 || written.ends_with(".0");
}

}  // namespace

std::vector<double> whole_numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t at = 0; (at = text.find_first_of("0123456789iI", at)) < text.size();) {
    // A number that is too large leaves this in place.
    double number = std::numeric_limits<double>::max();
    const char* const first = text.data() + at;
    const std::size_t size = std::from_chars(first, text.data() + text.size(), number).ptr - first;
    const bool is_in_word = !is_at(text, at, isdigit) &&
                            (is_at(text, at - 1, isalpha) || is_at(text, at + size, isalpha));
    // The sign of "a-1" is none.
    const bool is_negative = at > 0 && text[at - 1] == '-' && !is_at(text, at - 2, isalnum);
    if (size > 0 && !is_in_word && is_whole(text.substr(at, size), number))
      numbers.push_back(is_negative ? -number : number);
    at += std::max<std::size_t>(size, 1);
  }
  return numbers;
}

std::optional<int> last_whole_number(std::string_view text) {
  constexpr double far = 1e9;
  std::optional<int> last;
  for (const double number : whole_numbers_in(text)) {
    if (std::isfinite(number)) last = static_cast<int>(std::clamp(number, -far, far));
  }
  return last;
}

}  // namespace mazemark
