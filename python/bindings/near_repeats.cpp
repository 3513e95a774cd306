// Finds the mazes of one size whose walls differ in only a few cells.
//
// The cells are dealt into one more block than there may be differences, so two near repeats agree
// in some whole block. Only mazes that share a block are then compared.
#include <algorithm>
#include <bit>
#include <numeric>

#include "bindings.hpp"
#include "interruptible.hpp"

namespace mazemark::python {
namespace {

using Words = std::span<const std::uint64_t>;

/// This bounds the time where very many mazes are alike. The counts may then be too low.
constexpr std::size_t most_compared = 128;

struct Search {
  Array<const std::uint64_t> walls;
  Array<const std::uint8_t> splits;
  /// Each maze gets a bit for each split that holds a near repeat of it.
  Array<std::uint64_t> found;
  int most_apart;
  bool is_complete = true;

  [[nodiscard]] Words row(std::size_t maze) const {
    return {walls.data() + maze * walls.shape(1), walls.shape(1)};
  }

  void compare(std::size_t one, std::size_t other) const {
    std::uint64_t* const marks = found.data();
    const std::uint64_t one_bit = 1ULL << splits.data()[one] % 64;
    const std::uint64_t other_bit = 1ULL << splits.data()[other] % 64;
    if ((marks[one] & other_bit) != 0 && (marks[other] & one_bit) != 0) return;
    int apart = 0;
    for (std::size_t i = 0; i < walls.shape(1) && apart <= most_apart; ++i)
      apart += std::popcount(row(one)[i] ^ row(other)[i]);
    if (apart == 0 || apart > most_apart) return;
    marks[one] |= other_bit;
    marks[other] |= one_bit;
  }

  void search_block(int block, const std::stop_token& stop) {
    std::uint64_t cells = 0;
    for (int bit = block; bit < 64; bit += most_apart + 1) cells |= 1ULL << bit;
    // The next block orders the mazes that share this one, so that like ones lie close together.
    std::vector<std::array<std::uint64_t, 3>> keys(walls.shape(0));
    for (std::size_t maze = 0; maze < keys.size(); ++maze) {
      keys[maze][2] = maze;
      for (const std::uint64_t word : row(maze)) {
        keys[maze][0] = Random::scramble(keys[maze][0] ^ (word & cells));
        keys[maze][1] = Random::scramble(keys[maze][1] ^ (word & std::rotl(cells, 1)));
      }
    }
    std::ranges::sort(keys);
    for (std::size_t i = 0; i < keys.size() && !stop.stop_requested(); ++i) {
      std::size_t j = i + 1;
      for (; j < keys.size() && keys[j][0] == keys[i][0] && j - i <= most_compared; ++j)
        compare(keys[i][2], keys[j][2]);
      if (j < keys.size() && keys[j][0] == keys[i][0]) is_complete = false;
    }
  }
};

/// Returns whether every pair that might be near was compared.
bool near_repeats(const Array<const std::uint64_t>& walls, const Array<const std::uint8_t>& splits,
                  int most_apart, const Array<std::uint64_t>& found) {
  if (walls.ndim() != 2 || splits.size() != walls.shape(0) || found.size() != splits.size())
    throw InputError("the arrays are not of the same mazes");
  const auto search = std::make_shared<Search>(Search{walls, splits, found, most_apart});
  interruptibly([search](const std::stop_token& stop) {
    for (int block = 0; block <= search->most_apart; ++block) search->search_block(block, stop);
  });
  return search->is_complete;
}

}  // namespace

void bind_near_repeats(nb::module_& module) {
  const nb::arg any;
  module.def("near_repeats", near_repeats, any, any, any, nb::arg().noconvert());
}

}  // namespace mazemark::python
