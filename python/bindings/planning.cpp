// Many queries on one prepared map.
#include "interpreter.hpp"
#include "mazemark/goal_field.hpp"
#include "mazemark/planner.hpp"
#include "rows.hpp"

namespace mazemark::python {
namespace {

using Cells = Array<const std::int32_t>;

Cell cell_at(const Cells& cells, std::size_t index) {
  return {cells.data()[2 * index], cells.data()[2 * index + 1]};
}

/// The work of another thread shares the planner, as it may outlive an interrupted call.
class SharedPlanner {
 public:
  SharedPlanner(const Array<const bool>& walls, const Numbers* costs, Rules rules,
                const std::optional<std::string>& solver)
      : grid_(grid_of(walls, costs)), rules_(rules) {
    auto choices = builtin_solvers().choose_all(solver ? *solver : default_planner(*grid_, rules));
    if (choices.size() != 1) throw InputError("a planner takes one solver, not '{}'", *solver);
    const auto made = std::make_shared<std::optional<Planner>>();
    interruptibly([made, grid = grid_, rules, choice = choices[0]](const std::stop_token&) {
      made->emplace(grid, rules, choice);
    });
    planner_ = {made, &made->value()};
    is_brief_ = prepares(choices[0]) || is_brief_search(choices[0], grid_->size());
  }

  [[nodiscard]] std::string label() const { return planner_->solver().label(); }
  [[nodiscard]] Ground ground() const { return grid_->ground(); }

  [[nodiscard]] nb::tuple solve(std::pair<int, int> start, std::pair<int, int> goal) const {
    Instance query = planner_->query({start.first, start.second}, {goal.first, goal.second});
    const auto answer = std::make_shared<Planner::Answer>();
    const auto work = [answer, query, planner = planner_](const std::stop_token&) {
      *answer = planner->solve(query);
      if (answer->verdict.cells > answer->solution.path.size()) fill_in(answer->solution.path);
    };
    if (is_brief_) {
      const WithoutGil unlocked;
      work({});
    } else {
      interruptibly(work);
    }
    return nb::make_tuple(std::move(query), facts_of(answer->solution, answer->verdict));
  }

  void lengths(const Cells& starts, const Cells& goals, const Array<double>& out,
               unsigned threads) const {
    solve_all(starts, goals, threads, [out](std::uint64_t index, Planner::Answer answer) {
      row_of(out, index, 1)[0] = answer.verdict.cost ? answer.verdict.cost->value() : -1;
    });
  }

  [[nodiscard]] std::vector<nb::bytearray> paths(const Cells& starts, const Cells& goals,
                                                 unsigned threads) const {
    const auto found = std::make_shared<std::vector<Path>>(starts.size() / 2);
    solve_all(starts, goals, threads, [found](std::uint64_t index, Planner::Answer answer) {
      (*found)[index] = std::move(answer.solution.path);
    });
    std::vector<nb::bytearray> paths;
    for (Path& waypoints : *found) {
      Path path = std::move(waypoints);
      fill_in(path);
      paths.push_back(to_python(path));
    }
    return paths;
  }

  void distances(const Cells& cells, const Array<double>& out) const {
    if (out.size() != grid_->size().cells()) throw InputError("the array is not of this map");
    std::vector<Cell> goals(cells.size() / 2);
    for (std::size_t i = 0; i < goals.size(); ++i)
      require_open_endpoint(*grid_, goals[i] = cell_at(cells, i), "goal");
    const Instance maze{grid_, goals.at(0), goals.at(0), rules_};
    interruptibly([maze, goals, out](const std::stop_token&) {
      GoalField(maze, goals).write_costs(out.data());
    });
  }

 private:
  template <class Take>
  void solve_all(const Cells& starts, const Cells& goals, unsigned threads, Take take) const {
    if (starts.size() != goals.size()) throw InputError("each start needs one goal");
    const auto make = [planner = planner_, starts, goals](std::uint64_t index) {
      try {
        return Maze{ArrayId{}, planner->query(cell_at(starts, index), cell_at(goals, index))};
      } catch (const InputError& error) {
        throw error.in(fmt::format("query {}", index));
      }
    };
    // A query takes no memory for its grid, so it counts as one cell.
    const std::uint64_t count = starts.size() / 2;
    const Source source = made_on_demand({count, static_cast<double>(count), {rules_}, 0, 1}, make);
    fill_rows(
        source, threads, [planner = planner_, take](const Instance& query, std::uint64_t index) {
          Planner::Answer answer = planner->solve(query);
          const Status status = answer.verdict.status;
          if (status != Status::found && status != Status::no_path) {
            throw WorkError("query {} ended as {}; solve() shows it", index, to_string(status));
          }
          take(index, std::move(answer));
        });
  }

  std::shared_ptr<const Grid> grid_;
  Rules rules_;
  std::shared_ptr<const Planner> planner_;
  bool is_brief_;
};

}  // namespace

void bind_planning(nb::module_& module) {
  const nb::arg any;
  const auto out = nb::arg().noconvert();
  nb::class_<SharedPlanner>(module, "Planner")
      .def(
          "__init__",
          [](SharedPlanner* self, const Array<const bool>& walls,
             const std::optional<Numbers>& costs, Rules rules,
             const std::optional<std::string>& solver) {
            new (self) SharedPlanner(walls, costs ? &*costs : nullptr, rules, solver);
          },
          any, nb::arg().none(), any, nb::arg().none())
      .def_prop_ro("label", &SharedPlanner::label)
      .def_prop_ro("ground", &SharedPlanner::ground)
      .def("solve", &SharedPlanner::solve)
      .def("lengths", &SharedPlanner::lengths, any, any, out, any)
      .def("paths", &SharedPlanner::paths)
      .def("distances", &SharedPlanner::distances, any, out);
}

}  // namespace mazemark::python
