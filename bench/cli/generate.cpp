#include "console.hpp"
#include "interrupt.hpp"
#include "mazemark/corpus.hpp"
#include "mazemark/search/search.hpp"
#include "mazemark/symmetry.hpp"
#include "python_commands.hpp"
#include "shared_options.hpp"

namespace mazemark::cli {
namespace {

void exclude(const std::vector<std::string>& paths, const Catalogues& catalogues,
             Redrawing& redrawing, CorpusPlan& plan) {
  if (paths.empty()) return;
  const Source source = open_excluded(paths, catalogues.generators, import_dataset);
  for (const std::string& caveat : source.caveats) log_warning(caveat);
  Source::Reader reader(source);
  for (std::uint64_t index = 0; index < source.size(); ++index) {
    const std::uint64_t hash = canonical_hash(*reader.at(index).load({}).instance.grid);
    if (redrawing.excluded.insert(hash).second) plan.excluded = plan.excluded.value_or(0) + hash;
  }
}

OptionGroup sweep_with_fresh_seed(const Catalogues& catalogues) {
  OptionGroup group = sweep_group(catalogues);
  *std::ranges::find(group.options, "seed", &Option::name) = {
      "seed", "N", "the same seed gives the same mazes (default: a fresh one; 1 with --split)"};
  return group;
}

ExitStatus execute_generate(const Options& options, const Catalogues& catalogues) {
  forbid_stray_words(options);
  Sweep sweep = sweep_from(options, catalogues);
  // Two corpora with one seed have the same mazes, unless splits keep them apart.
  const bool needs_seed = !options.given("seed") && !options.given("split");
  if (needs_seed) sweep.seed = fresh_seed();
  Redrawing redrawing{Splits(join(options.all("split"), ","))};
  CorpusPlan corpus{
      .format = options.text("format"),
      .splits = redrawing.splits.text(),
      .unique = options.given("unique") || options.given("split"),
      .order = options.if_given("order", [](const std::string& text) { return text; })};
  const Order order = corpus.order ? solvers::parse_order(*corpus.order) : default_order;
  RunOptions run_options = run_options_from(options);
  run_options.on_progress = progress_bar();
  exclude(options.all("exclude"), catalogues, redrawing, corpus);
  Source source = sweep_source(sweep, catalogues.generators, std::move(redrawing));

  const std::string folder = options.text("out");
  const Plan plan = corpus_plan(sweep, corpus);
  auto writer = corpus_writer(std::make_shared<CorpusFolder>(folder, options.given("force")), plan,
                              run_options.threads);
  note_on_interrupt(folder + " is as it was");
  if (needs_seed) log_info(fmt::format("--seed {} makes these mazes again", sweep.seed));
  for (const std::string& caveat : source.caveats) log_warning(caveat);
  try {
    if (options.given("split"))
      source = with_stable_draws(std::move(source), sweep.count, run_options, interrupt_token());
    writer->add(source, {order}, run_options, interrupt_token());
    writer->seal({});
  } catch (const Stopped&) {
    // A large draft takes a while to remove.
    const auto uninterrupted = defer_interrupt();
    writer.reset();
    throw;
  }
  const std::uint64_t count = source.size();
  const std::string done = fmt::format("{} has {} maze{}", folder, count, count == 1 ? "" : "s");
  const auto uninterrupted = defer_interrupt();
  note_on_interrupt(folder + " holds the old corpus or the new one, whole");
  writer->commit();
  note_on_interrupt("the work was done, and " + done);
  writer.reset();
  log_info(done);
  return exit_done;
}

}  // namespace

Command generate_command(const Catalogues& catalogues) {
  return {
      .name = "generate",
      .synopsis = "--out FOLDER [OPTIONS]",
      .summary = "Write a corpus of mazes with an index",
      .common = {"generator", "size", "count", "format", "out"},
      .options =
          {sweep_with_fresh_seed(catalogues), move_options(),
           work_options(
               {{"out", "FOLDER", "where the corpus goes"},
                {"format", "NAME", join(corpus_format_names(), ", "), "text"},
                {"order", "RDLU",
                 "a stored path takes the first of right, down, left and up, in this "
                 "order, that gets nearer the goal"},
                {"unique", "", "no two mazes have the same walls, turned or mirrored"},
                {"split",
                 "LIST",
                 "folders and shares, as in train=0.8,test=0.2, or test alone; implies --unique",
                 {},
                 true},
                {"exclude",
                 "PATH",
                 "no maze has the walls of one in this corpus, folder, file or list of ids",
                 {},
                 true}})},
      .examples = {"--generator kruskal --size 21 --count 30 --out homework",
                   "--generator noise --size 30 --solvable --format npy --split "
                   "train=0.8,test=0.2 --out data"},
      .run = execute_generate};
}

}  // namespace mazemark::cli
