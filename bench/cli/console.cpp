#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>

#include "mazemark/output.hpp"

namespace mazemark::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool>& bar_is_showing() {
  static std::atomic<bool> showing = false;
  return showing;
}

void erase_bar() {
  if (bar_is_showing().exchange(false)) fmt::print(stderr, "\r\033[K");
}

void log(spdlog::level::level_enum level, const std::string& message) {
  static const auto logger = [] {
    auto made = spdlog::stderr_color_mt("mazemark");
    made->set_pattern("%n: %^%l%$: %v");
    return made;
  }();
  erase_bar();
  logger->log(level, message);
}

std::string duration_text(double seconds) {
  const auto whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

class ProgressBar {
 public:
  void operator()(const Progress& progress) {
    const auto now = Clock::now();
    if (progress.done == 0) {
      began_ = now;
      first_share_ = progress.share;
    }
    if (progress.done == progress.total) return erase_bar();
    if (now - drawn_ < std::chrono::milliseconds(100)) return;
    drawn_ = now;

    constexpr std::size_t width = 24;
    const double gained = progress.share - first_share_;
    const double elapsed = std::chrono::duration<double>(now - began_).count();
    const std::string estimate =
        gained > 0
            ? fmt::format(", {} left", duration_text(elapsed / gained * (1 - progress.share)))
            : "";
    fmt::print(stderr, "\r[{:<{}}] {:3.0f}%  {}/{} mazes{}\033[K",
               std::string(static_cast<std::size_t>(progress.share * width), '#'), width,
               100 * progress.share, progress.done, progress.total, estimate);
    bar_is_showing() = true;
  }

 private:
  Clock::time_point began_;
  Clock::time_point drawn_;
  double first_share_ = 0;
};

}  // namespace

void print(std::string_view data) { Output().write(data); }

void log_info(const std::string& message) { log(spdlog::level::info, message); }
void log_warning(const std::string& message) { log(spdlog::level::warn, message); }
void log_error(const std::string& message) { log(spdlog::level::err, message); }

Listener console_listener(bool show_bar) {
  Listener listener{.warn = log_warning};
  if (show_bar && isatty(STDERR_FILENO) != 0) listener.progress = ProgressBar();
  return listener;
}

}  // namespace mazemark::cli
