#include "mazemark/generator.hpp"

namespace mazemark {
namespace generators {

GeneratorKind noise();
GeneratorKind backtracker();
GeneratorKind kruskal();

}  // namespace generators

Catalogue<GeneratorKind> builtin_generators() {
  using namespace generators;
  return {"generator", {noise(), backtracker(), kruskal()}};
}

}  // namespace mazemark
