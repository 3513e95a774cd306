#include "mazemark/generator.hpp"

namespace mazemark {
namespace generators {

GeneratorKind noise();
GeneratorKind backtracker();
GeneratorKind kruskal();
GeneratorKind prim();
GeneratorKind wilson();
GeneratorKind aldous_broder();
GeneratorKind hunt_and_kill();
GeneratorKind growing_tree();
GeneratorKind eller();
GeneratorKind sidewinder();
GeneratorKind binary_tree();
GeneratorKind division();
GeneratorKind rooms();
GeneratorKind cave();

}  // namespace generators

Catalogue<GeneratorKind> builtin_generators() {
  using namespace generators;
  return {"generator",
          {noise(), backtracker(), kruskal(), prim(), wilson(), aldous_broder(), hunt_and_kill(),
           growing_tree(), eller(), sidewinder(), binary_tree(), division(), rooms(), cave()}};
}

}  // namespace mazemark
