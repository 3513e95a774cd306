#include "mazemark/row_checksums.hpp"

#include <charconv>

#include "mazemark/errors.hpp"
#include "mazemark/random.hpp"
#include "mazemark/text.hpp"

namespace mazemark {
namespace {

constexpr std::uint64_t most_steps = 256;
constexpr std::size_t digits_a_sum = 8;

}  // namespace

RowChecksums::RowChecksums(std::uint64_t planned) : step_(planned / most_steps + 1) {}

RowChecksums::RowChecksums(std::uint64_t planned, std::string_view text) : RowChecksums(planned) {
  const auto parts = split(text, ":");
  mazes_ = parse_whole(parts.front(), "the number of checked mazes", 0, planned);
  const std::string_view digits = parts.back();
  sums_.resize((mazes_ + step_ - 1) / step_);
  if (digits.size() != digits_a_sum * sums_.size()) throw InputError("its checksums are cut short");
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    const std::string_view sum = digits.substr(digits_a_sum * i, digits_a_sum);
    std::from_chars(sum.begin(), sum.end(), sums_[i], 16);
  }
}

void RowChecksums::add(std::uint64_t hash_of_rows) {
  if (mazes_++ % step_ == 0) sums_.push_back(sums_.empty() ? 0 : sums_.back());
  sums_.back() = static_cast<std::uint32_t>(Random::scramble(sums_.back() + hash_of_rows));
}

std::optional<std::uint32_t> RowChecksums::after(std::uint64_t mazes) const {
  if (mazes == 0 || mazes > mazes_ || (mazes < mazes_ && mazes % step_ != 0)) return std::nullopt;
  return sums_[(mazes - 1) / step_];
}

std::string RowChecksums::text() const {
  std::string text = fmt::format("{}:", mazes_);
  for (const std::uint32_t sum : sums_) text += fmt::format("{:0{}x}", sum, digits_a_sum);
  return text;
}

}  // namespace mazemark
