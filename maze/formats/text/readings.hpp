// What to tell the user of a table whose legend is not plain.
#pragma once

#include <functional>

#include "alphabet.hpp"

namespace mazemark::formats {

/// Gives the maze that the table is with this `--wall`, or throws InputError.
using Reading = std::function<Instance(const std::string& wall)>;

/// Tries each choice of walls that custom allows, and advises those that give a path.
InputError with_readings(const InputError& refusal, const Table& table, const Reading& read);

}  // namespace mazemark::formats
