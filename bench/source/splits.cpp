#include "mazemark/splits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "mazemark/errors.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

constexpr std::size_t most_splits = 100;
constexpr double finest_share = 1e-6;

struct Share {
  std::string name;
  std::int64_t weight;
};

/// The weights are the shares in lowest terms, in an order that does not depend on the text's.
std::vector<Share> parse_shares(std::string_view text) {
  constexpr double rounding = 0.0011;  // This lets thirds be 0.333.
  std::vector<Share> shares;
  std::set<std::string> names;
  double total = 0;
  std::int64_t divisor = 0;
  for (const std::string_view item : list_items(text, "splits")) {
    const auto sides = split(item, "=");
    if (sides.size() != 2)
      throw InputError(
          "a split is train, validation or test alone, or NAME=SHARE as in train=0.8, not '{}'",
          excerpt(item));
    const std::string name(trim(sides[0]));
    require_plain_name(name, "split");
    if (name.find('.') != std::string::npos) throw InputError("a split name cannot hold '.'");
    if (!names.insert(lower_case(name)).second)
      throw InputError("the split {} is named twice", name);
    const double share = parse_real(sides[1], "the share of " + name, finest_share, 1);
    total += share;
    shares.push_back({name, std::llround(share / finest_share)});
    divisor = std::gcd(divisor, shares.back().weight);
  }
  if (shares.size() > most_splits) throw InputError("there can be at most {} splits", most_splits);
  if (std::abs(total - 1) > rounding)
    throw InputError("the splits' shares add up to {:g}, not 1", total);

  for (Share& share : shares) share.weight /= divisor;
  std::ranges::sort(shares, {}, [](const Share& share) {
    return std::pair(-share.weight, lower_case(share.name));
  });
  return shares;
}

/// Stored test sets with the shares 0.8/0.2 and 0.8/0.1/0.1 have hashes that end in 4, 8 and 9, so
/// those are the test's. Validation has a seventh of the rest.
Purpose owner_of(std::uint64_t canonical_hash) {
  const std::uint64_t digit = canonical_hash % 10;
  if (digit == 4 || digit >= 8) return Purpose::test;
  return canonical_hash / 10 % 7 == 0 ? Purpose::validation : Purpose::train;
}

}  // namespace

std::optional<Purpose> purpose_of(std::string_view split_name) {
  const std::string name = lower_case(trim(split_name));
  if (name == "train") return Purpose::train;
  if (name == "test") return Purpose::test;
  if (name == "validation" || name == "valid" || name == "val" || name == "dev")
    return Purpose::validation;
  return std::nullopt;
}

Splits::Splits(std::string text) : text_(std::move(text)) {
  const std::vector<Share> shares = text_.empty() || purpose_of(text_)
                                        ? std::vector{Share{std::string(trim(text_)), 1}}
                                        : parse_shares(text_);
  std::int64_t length = 0;
  for (const Share& share : shares) {
    splits_.push_back({.name = share.name,
                       .first_hash = static_cast<std::uint32_t>(length),
                       .purpose = purpose_of(share.name)});
    length += share.weight;
  }
  // Of the splits that are short of their share, the one that is due soonest takes the place. That
  // is the quota method (Balinski and Young, 1975): no split is ever a whole maze off its share.
  const auto taken = [&](std::size_t i) { return std::ssize(splits_[i].places); };
  for (std::int64_t place = 0; place < length; ++place) {
    std::optional<std::size_t> next;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (taken(i) * length >= (place + 1) * shares[i].weight) continue;
      if (!next || (taken(i) + 1) * shares[*next].weight < (taken(*next) + 1) * shares[i].weight)
        next = i;
    }
    splits_[next.value()].places.push_back(place);
    pattern_.push_back(*next);
  }
}

const Split& Splits::named(const std::string& name) const {
  const auto split = std::ranges::find(splits_, name, &Split::name);
  if (split == splits_.end()) throw InputError("there is no split '{}'", excerpt(name));
  return *split;
}

const Split& Splits::of_number(std::uint64_t number) const {
  return splits_[pattern_[number % pattern_.size()]];
}

std::uint64_t Splits::count_below(const Split& split, std::uint64_t number) const {
  const auto& places = split.places;
  return number / pattern_.size() * places.size() +
         (std::ranges::lower_bound(places, number % pattern_.size()) - places.begin());
}

std::uint64_t Splits::nth_number(const Split& split, std::uint64_t n) const {
  return n / split.places.size() * pattern_.size() + split.places[n % split.places.size()];
}

std::uint64_t Splits::number_in_id(std::uint64_t number) const {
  // Mazes without a split, and those of stored datasets, all have lower numbers.
  constexpr std::uint64_t first_number = 1'000'000'000'000;
  const Split& split = of_number(number);
  if (!split.purpose) return number;
  return first_number + 4 * count_below(split, number) + static_cast<std::uint64_t>(*split.purpose);
}

bool Splits::owns(const Split& split, std::uint64_t canonical_hash) const {
  const Split& in_range = *std::prev(
      std::ranges::upper_bound(splits_, canonical_hash % pattern_.size(), {}, &Split::first_hash));
  if (!split.purpose) return &in_range == &split;
  return in_range.purpose && split.purpose == owner_of(canonical_hash);
}

double Splits::share_of_walls(const Split& split) const {
  const auto length = static_cast<double>(pattern_.size());
  return split.purpose ? std::array{0.0, 0.6, 0.1, 0.3}[static_cast<std::size_t>(*split.purpose)]
                       : static_cast<double>(split.places.size()) / length;
}

void Splits::require_distinct_purposes() const {
  for (const Split& split : splits_) {
    const auto first = std::ranges::find(splits_, split.purpose, &Split::purpose);
    if (split.purpose && &*first != &split)
      throw InputError("{} and {} are two names for one split", first->name, split.name);
  }
}

}  // namespace mazemark
