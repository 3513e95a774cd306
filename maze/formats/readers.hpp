// One reader for each format, with the test that recognises it.
#pragma once

#include "heading.hpp"
#include "sketch.hpp"

namespace mazemark::formats {

Sketch read_drawing(const Body& body);

bool is_micromouse(const Body& body);
Sketch read_micromouse(const Body& body);

bool is_matrix(const Body& body);
Sketch read_matrix(const Body& body, const ReadOptions& options);

/// A matrix in source code, rewritten as one line a row.
struct Literal {
  std::vector<Row> rows;
  /// One pair of brackets holds every cell.
  bool is_flat = false;
  /// The dimensions in its declaration.
  std::optional<SizeLine> size;
};
std::optional<Literal> find_literal(Lines lines);
Sketch read_literal(const Literal& literal, const ReadOptions& options);

bool is_png(std::string_view bytes);
Sketch read_png(std::string_view bytes);

bool is_npy(std::string_view bytes);

bool is_json_lines(Lines lines);
std::vector<Query> read_json_lines(Lines lines, const ReadOptions& options);

bool is_movingai_map(Lines lines);
Sketch read_movingai_map(Lines lines);

bool is_movingai_scenario(Lines lines);
MazeFile read_movingai_scenario(Lines lines, const std::string& path, const ReadOptions& options);

}  // namespace mazemark::formats
