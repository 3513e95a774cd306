// The lattice that carved generators work on: room (r,c) is cell (2r+1, 2c+1).
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "mazemark/generator.hpp"

namespace mazemark {

/// Rooms across and down in a grid of this size.
constexpr Size rooms_in(Size size) { return {(size.width - 1) / 2, (size.height - 1) / 2}; }

/// An index into the lattice, which has a rim so that every room has four neighbours to look at.
using Room = std::uint32_t;

/// Bit `d` stands for direction `d`.
using DirectionSet = unsigned;

class Rooms {
 public:
  /// Every room starts fresh, with its doors shut.
  explicit Rooms(Size grid_size);

  /// Has the doors that are opened from now on noted, for `doors_opened`.
  void keep_record();
  [[nodiscard]] std::vector<Door> doors_opened() const;

  [[nodiscard]] int rows() const { return size_.height; }
  [[nodiscard]] int cols() const { return size_.width; }
  [[nodiscard]] std::uint32_t count() const { return size_.cells(); }
  /// One past the largest Room, for arrays indexed by room.
  [[nodiscard]] std::size_t index_limit() const { return states_.size(); }

  [[nodiscard]] Room at(int row, int col) const { return (row + 1) * offsets_[down] + col; }
  [[nodiscard]] Room beside(Room room, Direction side) const { return room + offsets_[side]; }
  [[nodiscard]] Room random_room(Random& random) const {
    const auto index = static_cast<int>(random.below(count()));
    return at(index / cols(), index % cols());
  }

  [[nodiscard]] bool is_fresh(Room room) const { return (flags(room) & fresh) != 0; }
  [[nodiscard]] bool is_visited(Room room) const { return (flags(room) & visited) != 0; }
  [[nodiscard]] DirectionSet fresh_sides(Room room) const { return sides_with<fresh>(room); }
  [[nodiscard]] DirectionSet visited_sides(Room room) const { return sides_with<visited>(room); }

  /// Takes a room out of the fresh ones without adding it to the maze.
  void reserve(Room room) { states_[room] = State{}; }
  /// Adds the first room to the maze.
  void visit(Room room) { states_[room] = State{visited}; }
  /// Adds a room to the maze by its door on this side.
  void attach(Room room, Direction side) {
    states_[room] = State(visited | first_door << side);
    note(beside(room, side), opposite(side));
  }
  /// Adds the room on this side to the maze, and returns it.
  Room dig(Room room, Direction side) {
    const Room next = beside(room, side);
    attach(next, opposite(side));
    return next;
  }
  /// This serves algorithms that do not track visits. `wanted` saves them a branch on a coin toss.
  void open_door(Room room, Direction side, bool wanted = true) {
    states_[room] = State(flags(room) | (wanted ? first_door : 0) << side);
    note(room, side, wanted);
  }

  [[nodiscard]] Grid to_grid() const;

 private:
  // This is not a plain byte, which the compiler must assume aliases everything.
  enum class State : std::uint8_t {};
  static constexpr unsigned fresh = 1;
  static constexpr unsigned visited = 2;
  static constexpr unsigned first_door = 4;

  /// This is four times the room that a door was dug from, plus its side.
  enum class Entry : std::uint32_t {};
  void note(Room room, Direction side, bool is_opened = true) {
    if (record_ == record_end_) [[likely]]
      return;
    *record_ = Entry{4 * room + side};
    record_ += is_opened ? 1 : 0;
  }

  [[nodiscard]] unsigned flags(Room room) const { return static_cast<unsigned>(states_[room]); }

  template <unsigned Flag>
  [[nodiscard]] DirectionSet sides_with(Room room) const {
    const Room stride = offsets_[down];
    return ((flags(room + 1) & Flag) + 2 * (flags(room + stride) & Flag) +
            4 * (flags(room - 1) & Flag) + 8 * (flags(room - stride) & Flag)) /
           Flag;
  }

  Size grid_size_;
  Size size_;
  std::array<Room, 4> offsets_;
  std::vector<State> states_;
  std::vector<Entry> entries_;
  Entry* record_ = nullptr;
  Entry* record_end_ = nullptr;
};

/// One of a non-empty set, each as likely.
inline Direction random_side(DirectionSet sides, Random& random) {
  // Twelve slots divide evenly among one to four sides, so the draw need not wait for the set.
  static constexpr auto slots = [] {
    std::array<std::array<std::uint8_t, 16>, 16> table{};
    for (DirectionSet set = 1; set < 16; ++set) {
      for (unsigned slot = 0, side = 0; slot < 12; side = (side + 1) % 4) {
        if ((set >> side & 1U) != 0) table[set][slot++] = side;
      }
    }
    return table;
  }();
  return slots[sides][random.below(12)];
}

/// Opens doors until the rooms form a spanning tree.
using Carve = std::function<void(Rooms&, Random&)>;

/// Makes a generator of a carving algorithm, adding `braid` and density.
GeneratorKind carved(std::string name, std::string summary, const Carve& carve);
GeneratorKind carved(std::string name, std::string summary, std::vector<Parameter> parameters,
                     const std::function<Carve(const Arguments&)>& make);

}  // namespace mazemark
