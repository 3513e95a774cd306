// The generators of terrain. They price a maze's open cells, and never change its walls.
#pragma once

#include "mazemark/catalogue.hpp"
#include "mazemark/random.hpp"

namespace mazemark {

inline constexpr const char* flat_terrain = "flat";

/// This is called from many threads at once. All chance must come from the Random it is given.
using LayTerrain = std::function<void(Grid&, Random&)>;

struct TerrainKind {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters{};
  std::function<Ground(const Arguments&)> ground;
  /// Flat ground gives an empty function.
  std::function<LayTerrain(const Arguments&)> make;
};

const Catalogue<TerrainKind>& terrain_kinds();

}  // namespace mazemark
