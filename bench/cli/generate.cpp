#include "console.hpp"
#include "mazemark/corpus.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

ExitStatus execute(const Options& options, const Catalogues& catalogues) {
  forbid_stray_words(options);
  const Sweep sweep = sweep_from(options, catalogues);
  const CorpusRequest request{.folder = options.text("out"),
                              .format = options.text("format"),
                              .unique = options.given("unique"),
                              .splits = join(options.all("split"), ","),
                              .parallelism = parallelism_from(options),
                              .force = options.given("force")};
  const std::uint64_t written = write_corpus(sweep, request, console_listener());
  log_info(fmt::format("{} has {} mazes", request.folder, written));
  return exit_done;
}

}  // namespace

Command generate_command(const Catalogues& catalogues) {
  return {.name = "generate",
          .synopsis = "--out FOLDER [OPTIONS]",
          .summary = "Write a corpus of mazes with an index",
          .options = {sweep_options(catalogues), move_options(),
                      work_options(
                          {{"out", "FOLDER", "where the corpus goes"},
                           {"format", "NAME", join(corpus_format_names(), ", "), "text"},
                           {"unique", "", "no two mazes have the same walls, turned or mirrored"},
                           {"split",
                            "LIST",
                            "folders and shares, as in train=0.8,test=0.2; implies --unique",
                            {},
                            true}})},
          .examples = {"--generator kruskal --size 21 --count 30 --out homework",
                       "--generator noise --size 30 --solvable --format npy --split "
                       "train=0.8,test=0.2 --out data"},
          .run = execute};
}

}  // namespace mazemark::cli
