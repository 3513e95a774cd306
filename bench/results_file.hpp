#pragma once

#include "mazemark/manifest.hpp"
#include "mazemark/run.hpp"

namespace mazemark {

/// A results CSV with its manifest, which says that it is whole only once it is.
class ResultsFile {
 public:
  /// Takes the lock. Call `start` or `take_up` next.
  ResultsFile(const Destination& destination, Manifest manifest,
              const std::vector<std::string>& inputs);

  void start();
  /// Keeps the whole mazes of an earlier run of this plan, if there was one, and moves the
  /// selection past them. Throws InputError, having touched nothing, for any other file.
  RunTally take_up(Mazes& mazes, Selection& selection);

  void write(std::string_view rows) { output_->write(rows); }
  void finish();

 private:
  void save_manifest() const;

  std::string path_;
  Manifest manifest_;
  std::optional<Output> output_;
};

}  // namespace mazemark
