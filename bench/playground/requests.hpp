// What the page can ask of the core. Each request and each answer is a JSON object.
#pragma once

#include "mazemark/recording.hpp"
#include "mazemark/sweep_options.hpp"

namespace mazemark::playground {

using Json = nlohmann::json;

/// Gives the place of the numbers in memory, where they stay until the next request.
Json lend(Numbers numbers);
/// Copies the numbers that the page has lent.
Numbers borrow(const Json& place);

const Catalogue<GeneratorKind>& generators();
/// Takes a comma list. Throws InputError if it is bad, or too long for the page.
Lineup lineup_of(const std::string& list);

/// Lists all that can be chosen.
Json list_choices(const Json& request);
/// Spells `solver` and `moves` as mazemark does.
Json spell_choices(const Json& request);

/// A maze has a `width`, a `height`, `costs`, a `start` and a `goal`, and an `id` until it is
/// edited. These three make one, from a sweep's options, from an `id` and from a `text`.
Json generate_maze(const Json& request);
Json rebuild_maze(const Json& request);
Json read_maze(const Json& request);
/// Gives the `name` and the `text` of a file that holds the `maze` and its `moves`.
Json write_maze(const Json& request);
Instance instance_of(const Json& request);
std::string file_name_for(const Instance& maze);

/// Gives the step player's data for a `maze`, a `solver` list and `moves`. With `mustBeQuick`, it
/// puts off searches that could hold the page up, and says so in `isPutOff`.
Json search_maze(const Json& request);

/// These two take a sweep's options and a `solver` list. The first checks and describes them.
Json plan_experiment(const Json& request);
Json begin_experiment(const Json& request);
/// Works for a moment, and gives the new rows and the means of the settings that it finished.
Json continue_experiment(const Json& request);

}  // namespace mazemark::playground
