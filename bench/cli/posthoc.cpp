#include "posthoc.hpp"

#include <fmt/compile.h>

#include <nlohmann/json.hpp>

#include "mazemark/errors.hpp"

namespace mazemark::cli {

PosthocTrace::PosthocTrace(const Instance& maze, std::function<void(std::string_view)> write)
    : maze_(maze), write_(std::move(write)), at_goal_(maze.goal) {
  const nlohmann::ordered_json square{
      {"$", "rect"},
      {"x", "${{ $.x }}"},
      {"y", "${{ $.y }}"},
      {"width", 1},
      {"height", 1},
      {"fill",
       "${{ ({source: '#009e73', destination: '#d55e00', generating: '#e69f00', "
       "updating: '#e69f00', expanding: '#cc79a7'})[$.type] ?? '#56b4e9' }}"}};
  text_.append(R"({"version":"1.4.0","views":{"main":[)" + square.dump() + "]},");
  // Posthoc draws a path only between pivots.
  text_.append(std::string_view(
      R"("pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1},"events":[)"));
  add("source", maze.start);
  add("destination", maze.goal);
}

void PosthocTrace::push_back(const Event& event) {
  constexpr std::array types{"generating", "updating", "expanding", "closing", "backtracking"};
  if (event.cell == maze_.goal) at_goal_ = event;
  add(types.at(static_cast<std::size_t>(event.kind)), event);
}

void PosthocTrace::add(std::string_view type, const Event& event) {
  constexpr std::size_t piece = 1U << 20U;
  // Posthoc takes a parent of 0 for none.
  const auto id_of = [&](Cell cell) { return cell.row * maze_.grid->width() + cell.col + 1; };
  const fmt::appender out(text_);
  fmt::format_to(out, FMT_COMPILE(R"({}{{"type":"{}","id":{},"x":{},"y":{})"),
                 std::exchange(separator_, ",\n"), type, id_of(event.cell), event.cell.col,
                 event.cell.row);
  if (event.parent) fmt::format_to(out, FMT_COMPILE(R"(,"pId":{})"), id_of(*event.parent));
  if (event.g) fmt::format_to(out, FMT_COMPILE(R"(,"g":{})"), *event.g);
  if (event.h) fmt::format_to(out, FMT_COMPILE(R"(,"h":{})"), *event.h);
  if (event.g) fmt::format_to(out, FMT_COMPILE(R"(,"f":{})"), *event.g + event.h.value_or(0));
  text_.push_back('}');
  if (text_.size() >= piece) flush();
}

void PosthocTrace::flush() {
  constexpr std::uint64_t most_bytes = 1U << 30U;
  bytes_written_ += text_.size();
  if (bytes_written_ > most_bytes)
    throw WorkError("the trace is past the limit of 1 GiB").advising("give {}", {{"max-expanded"}});
  write_({text_.data(), text_.size()});
  text_.clear();
}

void PosthocTrace::finish(std::optional<Cost> cost) {
  if (cost) {
    at_goal_.g = cost->value();
    if (at_goal_.h) at_goal_.h = 0;
    add("end", at_goal_);
  }
  text_.append(std::string_view("\n]}\n"));
  flush();
}

}  // namespace mazemark::cli
