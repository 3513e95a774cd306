// What each symbol of a typed maze stands for.
#pragma once

#include "alphabet.hpp"

namespace mazemark::formats {

/// Infers the legend, as far as the options leave it open. Where the table does not make it plain,
/// the InputError lists the symbols and the settings that would settle it.
Sketch read_table(Table table, const ReadOptions& options);

}  // namespace mazemark::formats
