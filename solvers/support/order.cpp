#include <algorithm>
#include <cctype>

#include "mazemark/search/search.hpp"

namespace mazemark::solvers {
namespace {

constexpr std::string_view letters = "RDLU";

std::string normalise(std::string_view text) {
  std::string order(text);
  for (char& c : order) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  if (!std::ranges::is_permutation(order, letters)) {
    throw InputError("order must have each of R, D, L and U once, not '{}'", excerpt(text));
  }
  return order;
}

}  // namespace

Parameter order_parameter() {
  return {"order", std::string(letters), "the order of neighbours: right, down, left, up",
          normalise};
}

Order parse_order(std::string_view text) {
  const std::string spelt = normalise(text);
  Order order = default_order;
  for (std::size_t i = 0; i < letters.size(); ++i) order[i] = letters.find(spelt[i]);
  return order;
}

Order order_in(const Arguments& arguments) { return parse_order(arguments.text("order")); }

}  // namespace mazemark::solvers
