// A sweep without an end. Its combinations take turns, so that any stretch has its share of each.
#pragma once

#include "mazemark/sweep.hpp"

namespace mazemark {

class Stream {
 public:
  /// The sweep's count plays no part. Throws InputError as `sweep_source` does.
  Stream(const Sweep& sweep, const Catalogue<GeneratorKind>& generators, Redrawing redrawing = {});

  /// The mazes at these places among those of one split. Stretches that do not overlap share no id.
  [[nodiscard]] Source stretch(std::uint64_t first, std::uint64_t count,
                               const std::string& split = "") const;

  std::vector<std::string> caveats;

 private:
  std::shared_ptr<const std::vector<GroupReader>> groups_;
  std::shared_ptr<const Splits> splits_;
  Rules moves_;
  Ground ground_ = Ground::flat;
};

}  // namespace mazemark
