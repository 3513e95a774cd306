#pragma once

#include <cstdio>

namespace mazemark::os {

bool is_terminal(std::FILE* stream);
/// Gives the columns of the terminal that standard output goes to, or 0 if there is none.
int terminal_width();

}  // namespace mazemark::os
