// The whole numbers in a program's output. A fraction, such as a time, is passed over.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace mazemark {

/// They may be written as "12", "12.0" or "1e+09". The words "inf" and "infinity" are infinite.
std::vector<double> whole_numbers_in(std::string_view text);

/// Gives the last that is finite, or a billion if it is more.
std::optional<int> last_whole_number(std::string_view text);

}  // namespace mazemark
