// What users say that the symbols of a maze cost.
#pragma once

#include <map>

#include "sketch.hpp"

namespace mazemark::formats {

/// A symbol that blocks costs `Terrain::wall`.
using CostLegend = std::map<std::string, double, std::less<>>;

/// Gives the one spelling of `ReadOptions::costs`. The name of a weight file gives its legend, so
/// that an id needs no second file. Throws InputError.
std::string settled_costs(std::string_view text);

/// It is empty unless the options have a legend.
CostLegend legend_in(const ReadOptions& options);

/// A number in any spelling, `inf` and `nan` included.
std::optional<double> cost_in(std::string_view field);

/// In a file, 0 and negative numbers block.
double cost_or_wall(double number);

/// The rows have a byte a cell, and each byte has its cost here.
void lay_costs(Grid& grid, std::span<const Row> rows, const std::array<double, 256>& costs);

}  // namespace mazemark::formats
