#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>

#include "mazemark/system/file.hpp"
#include "mazemark/system/terminal.hpp"

namespace mazemark::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool>& bar_is_showing() {
  static std::atomic<bool> showing = false;
  return showing;
}

/// The terminal may have been closed, and that must not change how the program ends.
void tell(const std::string& text) { std::fputs(text.c_str(), stderr); }

void erase_bar() {
  if (bar_is_showing().exchange(false)) tell("\r\033[K");
}

std::atomic<bool>& logs_json() {
  static std::atomic<bool> is_json = false;
  return is_json;
}

void log_json(const nlohmann::json& line) {
  tell(line.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + '\n');
}

void log(spdlog::level::level_enum level, const std::string& message) {
  if (logs_json()) {
    const auto name = spdlog::level::to_string_view(level);
    return log_json({{"level", std::string(name.data(), name.size())}, {"message", message}});
  }
  static const auto logger = [] {
    auto made = spdlog::stderr_color_mt("mazemark");
    made->set_pattern("%n: %^%l%$: %v");
    return made;
  }();
  erase_bar();
  logger->log(level, printable(message));
}

std::string duration_text(double seconds) {
  const auto whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

class ProgressBar {
 public:
  explicit ProgressBar(std::function<std::string(const Progress&)> label)
      : label_(std::move(label)) {}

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
    tell(fmt::format("\r[{:<{}}] {:3.0f}%  {}{}\033[K",
                     std::string(static_cast<std::size_t>(progress.share * width), '#'), width,
                     100 * progress.share, label_(progress), estimate));
    bar_is_showing() = true;
  }

 private:
  std::function<std::string(const Progress&)> label_;
  Clock::time_point began_;
  Clock::time_point drawn_;
  double first_share_ = 0;
};

}  // namespace

void print(std::string_view data) { os::Output().write(data); }

void log_info(const std::string& message) { log(spdlog::level::info, message); }
void log_warning(const std::string& message) { log(spdlog::level::warn, message); }
void log_error(const std::string& message) { log(spdlog::level::err, message); }

bool is_read_by_a_person() { return !logs_json() && os::is_terminal(stderr); }

Option log_format_option() {
  return {"log-format", "NAME", "text, or json for one object a line", "text"};
}

void choose_log_format(const Options& options) {
  logs_json() = options.given("log-format") &&
                parse_name(options.text("log-format"), "log format", {"text", "json"}) == 1;
}

void log_manifest(const std::string& json_text) {
  if (logs_json()) log_json({{"level", "done"}, {"manifest", nlohmann::json::parse(json_text)}});
}

std::function<void(const Progress&)> progress_bar(const char* things) {
  return progress_bar([things](const Progress& progress) {
    return fmt::format("{}/{} {}", progress.done, progress.total, things);
  });
}

std::function<void(const Progress&)> progress_bar(
    std::function<std::string(const Progress&)> label) {
  if (!is_read_by_a_person()) return {};
  return ProgressBar(std::move(label));
}

}  // namespace mazemark::cli
