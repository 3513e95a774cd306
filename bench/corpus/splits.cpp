#include "splits.hpp"

#include <cmath>

#include "mazemark/sweep.hpp"

namespace mazemark::corpus {

std::vector<Split> parse_splits(std::string_view text, std::uint64_t count) {
  if (text.empty()) return {{"", 0, count}};
  constexpr double rounding = 0.0011;  // lets thirds be 0.333
  std::vector<Split> splits;
  std::set<std::string> names;
  double total = 0;
  for (const std::string_view item : list_items(text, "splits")) {
    const auto sides = split(item, "=");
    if (sides.size() != 2)
      throw InputError("a split is NAME=SHARE, as in train=0.8, not '{}'", excerpt(item));
    const std::string name(trim(sides[0]));
    require_plain_name(name, "split");
    if (name.find('.') != std::string::npos) throw InputError("a split name cannot hold '.'");
    if (!names.insert(lower_case(name)).second)
      throw InputError("the split {} is named twice", name);
    const auto first = static_cast<std::uint64_t>(std::llround(total * static_cast<double>(count)));
    splits.push_back({name, std::min(first, count)});
    total += parse_real(sides[1], "the share of " + name, 0, 1);
  }
  if (std::abs(total - 1) > rounding)
    throw InputError("the splits' shares add up to {:g}, not 1", total);

  for (std::size_t i = 0; i < splits.size(); ++i) {
    splits[i].count = (i + 1 < splits.size() ? splits[i + 1].first : count) - splits[i].first;
    if (splits[i].count == 0) {
      throw InputError("the split {} would get none of --count {}", splits[i].name, count);
    }
  }
  return splits;
}

}  // namespace mazemark::corpus
