#include "mazemark/stream.hpp"

#include "generated_group.hpp"

namespace mazemark {

Stream::Stream(const Sweep& sweep, const Catalogue<GeneratorKind>& generators, Redrawing redrawing)
    : moves_(sweep.moves) {
  std::vector<GroupReader> readers;
  caveats = for_each_group(sweep, generators, std::move(redrawing),
                           [&](const MazeGroup& group) { readers.push_back(group.open()); });
  groups_ = std::make_shared<const std::vector<GroupReader>>(std::move(readers));
}

Source Stream::stretch(std::uint64_t first, std::uint64_t count) const {
  auto at = [groups = groups_, first](std::uint64_t offset) {
    return (*groups)[(first + offset) % groups->size()]((first + offset) / groups->size());
  };
  const Inventory inventory{count, static_cast<double>(count * at(0).cells), {moves_}};
  Source source;
  source.add({inventory, [at] { return at; }});
  return source;
}

}  // namespace mazemark
