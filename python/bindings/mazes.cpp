// One maze: from an array, an id or a file, and back to an array or a picture.
#include "bindings.hpp"
#include "interruptible.hpp"
#include "mazemark/inputs.hpp"
#include "mazemark/picture.hpp"
#include "mazemark/symmetry.hpp"
#include "mazemark/terrain.hpp"
#include "mazemark/terrain_kind.hpp"

namespace mazemark::python {
namespace {

using Place = std::pair<int, int>;

Place place_of(Cell cell) { return {cell.row, cell.col}; }

/// Reads the usual types of array as they are, as a copy would take a good part of a search's time.
template <class Number, class... Others>
void lay_numbers(Grid& grid, const Numbers& costs) {
  if (costs.dtype() == nb::dtype<Number>()) {
    grid.lay_terrain([&](int row, std::span<double> out) {
      std::copy_n(static_cast<const Number*>(costs.data()) + row * out.size(), out.size(),
                  out.begin());
    });
  } else if constexpr (sizeof...(Others) > 0) {
    lay_numbers<Others...>(grid, costs);
  } else {
    throw InputError("the costs have a type that must be converted first");
  }
}

Instance from_arrays(const Array<const bool>& walls, const Numbers* costs, Place start, Place goal,
                     Rules rules) {
  Instance instance{
      grid_of(walls, costs), {start.first, start.second}, {goal.first, goal.second}, rules};
  require_open_endpoints(instance);
  return instance;
}

nb::bytearray walls_of(const Instance& instance) {
  const std::string bytes = cell_bytes(*instance.grid, 0, 1);
  return nb::bytearray(bytes.data(), bytes.size());
}

std::optional<nb::bytearray> costs_of(const Instance& instance) {
  if (instance.grid->terrain() == nullptr) return std::nullopt;
  nb::bytearray bytes;
  bytes.resize(instance.grid->size().cells() * sizeof(double));
  write_cell_costs(*instance.grid, static_cast<double*>(bytes.data()));
  return bytes;
}

/// Returns the maze and its id as mazemark spells it.
std::pair<Instance, std::string> maze_of(const Origin& origin) {
  const auto built = std::make_shared<std::pair<Instance, std::string>>();
  interruptibly([built, origin](const std::stop_token&) {
    if (const auto* id = std::get_if<MazeId>(&origin)) {
      const auto [spelt, instance] = rebuild(*id, generators());
      *built = {instance, to_string(spelt)};
    } else {
      *built = {read_one_maze(std::get<FileId>(origin)).queries.front().instance,
                to_string(origin)};
    }
  });
  return *built;
}

std::pair<Instance, std::string> read(const nb::bytes& path,
                                      const std::map<std::string, std::string>& options) {
  FileId id{path_in(path)};
  for (const auto& [name, value] : options) set_read_option(id.options, name, value);
  return maze_of(id);
}

nb::bytes picture_of(const Instance& instance) {
  return bytes_of(draw_maze({instance}, PictureKind::png));
}

}  // namespace

std::shared_ptr<const Grid> grid_of(const Array<const bool>& walls, const Numbers* costs) {
  if (walls.ndim() != 2 || (costs != nullptr && costs->size() != walls.size()))
    throw InputError("walls and costs must have the same two dimensions");
  const Size size = checked_size(walls.shape(1), walls.shape(0));
  Grid grid = read_npy_record({reinterpret_cast<const char*>(walls.data()), size.cells()}, size);
  if (costs != nullptr)
    lay_numbers<double, float, std::int64_t, std::int32_t, std::uint8_t>(grid, *costs);
  return std::make_shared<const Grid>(std::move(grid));
}

void bind_mazes(nb::module_& module) {
  nb::class_<Instance>(module, "Instance")
      .def_prop_ro("shape",
                   [](const Instance& it) {
                     return Place{it.grid->height(), it.grid->width()};
                   })
      .def_prop_ro("start", [](const Instance& it) { return place_of(it.start); })
      .def_prop_ro("goal", [](const Instance& it) { return place_of(it.goal); })
      .def_prop_ro("rules", [](const Instance& it) { return it.moves; })
      .def("with_rules",
           [](Instance it, Rules rules) {
             it.moves = rules;
             return it;
           })
      .def("turned", turned)
      .def_prop_ro("default_solver", default_solver)
      .def_prop_ro("has_whole_costs", &Instance::has_whole_costs)
      .def("walls", walls_of)
      .def("costs", costs_of)
      .def("text", write_text)
      .def("picture", picture_of);
  // An argument that may be None would slow every call, and small flat mazes come by the million.
  module.def("from_array",
             [](const Array<const bool>& walls, Place start, Place goal, Rules rules) {
               return from_arrays(walls, nullptr, start, goal, rules);
             });
  module.def("from_arrays",
             [](const Array<const bool>& walls, const Numbers& costs, Place start, Place goal,
                Rules rules) { return from_arrays(walls, &costs, start, goal, rules); });
  module.def("from_id", [](const std::string& id) {
    auto built = maze_of(parse_origin(id));
    built.first.moves = rules_in(id).value_or(built.first.moves);
    return built;
  });
  module.def("read", read);
  module.def("turned_id", [](const std::string& text, unsigned symmetry) {
    const Origin origin = parse_origin(text);
    const auto* const id = std::get_if<MazeId>(&origin);
    if (id == nullptr || id->draw.symmetry != 0) return std::optional<std::string>();
    MazeId turned = *id;
    turned.draw.symmetry = symmetry % symmetry_count;
    return std::optional(id_with_rules(to_string(turned), rules_in(text).value_or(Rules())));
  });
  module.def("ground_of_terrain", [](std::string_view label) {
    const auto chosen = terrain_kinds().choose(label);
    return chosen.kind.ground(chosen.arguments);
  });
  module.def("check_size",
             [](std::uint64_t width, std::uint64_t height) { checked_size(width, height); });
  module.def("check_terrain_size", [](std::uint64_t width, std::uint64_t height) {
    require_room_for_terrain(checked_size(width, height));
  });
}

}  // namespace mazemark::python
