#include "mazemark/file_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace mazemark {

std::string to_string(LineRange lines) {
  if (lines.first == lines.last) return std::to_string(lines.first);
  return fmt::format("{}..{}", lines.first, lines.last);
}

std::vector<std::pair<std::string, std::string>> ReadOptions::settings() const {
  std::vector<std::pair<std::string, std::string>> all;
  if (lines) all.emplace_back("line", to_string(*lines));
  if (start) all.emplace_back("start", fmt::format("{}x{}", start->row, start->col));
  if (goal) all.emplace_back("goal", fmt::format("{}x{}", goal->row, goal->col));
  if (!wall.empty()) all.emplace_back("wall", wall);
  if (!marks.empty()) all.emplace_back("marks", marks);
  if (!costs.empty()) all.emplace_back("costs", costs);
  if (!map_folder.empty()) all.emplace_back("map-dir", map_folder);
  return all;
}

bool agrees_with_published(double published, std::optional<double> lowest) {
  if (!lowest) return published == 0;
  // Some scenarios round to two decimals, and some to six digits.
  const double sixth_digit = std::pow(10, std::floor(std::log10(std::max(published, 1.0))) - 5);
  return std::abs(*lowest - published) <= std::max(0.006, 0.55 * sixth_digit);
}

}  // namespace mazemark
