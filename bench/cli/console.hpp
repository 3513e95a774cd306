// Data goes to standard output; logs and progress go to standard error.
#pragma once

#include <string>
#include <string_view>

#include "mazemark/pipeline.hpp"

namespace mazemark::cli {

void print(std::string_view data);

void log_info(const std::string& message);
void log_warning(const std::string& message);
void log_error(const std::string& message);

/// Logs warnings, and draws a progress bar if standard error is a terminal and `show_bar` is set.
Listener console_listener(bool show_bar = true);

}  // namespace mazemark::cli
