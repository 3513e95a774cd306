// Judges a label or a prediction for each maze of a source.
#include "mazemark/answer.hpp"
#include "mazemark/shortest.hpp"
#include "mazemark/written_steps.hpp"
#include "rows.hpp"

namespace mazemark::python {
namespace {

using enum GoalField::Extent;

MaskVerdict verdict_on(const Instance& maze, const GoalField& field, const Array<const bool>& masks,
                       std::uint64_t index) {
  const auto cells = row_of(masks, index, maze.grid->size().cells());
  Grid marked = read_npy_record({reinterpret_cast<const char*>(cells.data()), cells.size()},
                                maze.grid->size());
  // That reads a marked cell as a wall.
  for (int row = 0; row < marked.height(); ++row) {
    for (std::uint64_t& word : marked.row(row)) word = ~word;
    marked.row(row).back() &= marked.last_word_mask();
  }
  return check_mask(maze, field, std::move(marked));
}

double value_of(std::optional<Cost> cost) { return cost ? cost->value() : -1; }

/// Each row gets the fault, the tie orders as bits, the lowest cost, the count of such paths, and
/// the mask's own cost.
void judge_masks(const Source& source, const Array<const bool>& masks, const Array<double>& out,
                 unsigned threads) {
  fill_rows(source, threads, [masks, out](const Instance& maze, std::uint64_t index) {
    const GoalField field(maze, as_far_as_start);
    const MaskVerdict verdict = verdict_on(maze, field, masks, index);
    const auto lowest = field.cost_from(maze.start);
    const auto cost = verdict.fault == Fault::none ? lowest : check_walk(maze, verdict.path).cost;
    std::ranges::copy(std::array{static_cast<double>(verdict.fault),
                                 static_cast<double>(verdict.orders.to_ulong()), value_of(lowest),
                                 field.path_count(), value_of(cost)},
                      row_of(out, index, 5).begin());
  });
}

/// Each row gets the cells of its mask in the order of the path, if the mask is a legal one.
void order_masks(const Source& source, const Array<const bool>& masks,
                 const Array<std::int32_t>& out, unsigned threads) {
  if (out.ndim() != 3) throw InputError("walks have three dimensions");
  fill_rows(source, threads, [masks, out](const Instance& maze, std::uint64_t index) {
    const Path path = verdict_on(maze, GoalField(maze, as_far_as_start), masks, index).path;
    const auto row = row_of(out, index, 2 * out.shape(1));
    for (std::size_t i = 0; i < out.shape(1); ++i) {
      const Cell cell = i < path.size() ? path[i] : Cell{-1, -1};
      std::tie(row[2 * i], row[2 * i + 1]) = std::pair(cell.row, cell.col);
    }
  });
}

/// Gives the fault, the lowest cost and the walk's own cost.
std::tuple<int, double, double> judge_walk(const Instance& maze,
                                           const Array<const std::int32_t>& cells) {
  Path walk(cells.size() / 2);
  for (std::size_t i = 0; i < walk.size(); ++i)
    walk[i] = {cells.data()[2 * i], cells.data()[2 * i + 1]};
  const auto lowest = lowest_cost(maze);
  const Verdict walked = check_walk(maze, walk);
  return {static_cast<int>(check_bound(lowest, walked, maze, 1).fault), value_of(lowest),
          value_of(walked.cost)};
}

/// Gives the fields of each WrittenStep, with its places counted in characters as Python has them.
auto written_steps(const nb::bytes& bytes, StepForm form, bool has_diagonals) {
  using Pair = std::pair<int, int>;
  const std::string_view text(bytes.c_str(), bytes.size());
  std::size_t byte = 0;
  std::size_t character = 0;
  const auto character_at = [&](std::size_t place) {
    for (; byte < place; ++byte) character += (text[byte] & 0xC0) == 0x80 ? 0 : 1;
    return character;
  };
  std::vector<
      std::tuple<std::size_t, std::size_t, Pair, std::optional<int>, std::optional<Pair>, bool>>
      all;
  for (const auto& [begin, end, value, count, target, may_be_total] :
       steps_in(text, form, has_diagonals)) {
    const std::size_t first = character_at(begin);
    all.emplace_back(first, character_at(end), Pair(value.row, value.col), count,
                     target ? std::optional(Pair(target->row, target->col)) : std::nullopt,
                     may_be_total);
  }
  return all;
}

/// Each fault has its code and its heading here, at its own number.
std::vector<std::pair<std::string_view, std::string_view>> faults() {
  std::vector<std::pair<std::string_view, std::string_view>> names(fault_count);
  for (std::uint8_t number = 0; number < fault_count; ++number)
    names[number] = {to_string(Fault{number}), heading_of(Fault{number})};
  return names;
}

}  // namespace

void bind_answers(nb::module_& module) {
  const auto out = nb::arg().noconvert();
  const nb::arg any;
  nb::enum_<StepForm>(module, "StepForm")
      .value("cell", StepForm::bracketed_cell)
      .value("word", StepForm::word)
      .value("letter", StepForm::letter)
      .value("arrow", StepForm::arrow);
  module.def("steps_in", written_steps);
  module.def("faults", faults);
  module.def("judge_masks", judge_masks, any, any, out, any);
  module.def("order_masks", order_masks, any, any, out, any);
  module.def("judge_walk", judge_walk);
}

}  // namespace mazemark::python
