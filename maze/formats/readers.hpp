// One reader for each format. A reader that returns an optional gives nothing for another format.
#pragma once

#include "doubt.hpp"
#include "text/heading.hpp"

namespace mazemark::formats {

/// Throws InputError, naming the kind of file, unless the bytes could be a maze in text.
void refuse_foreign(std::string_view bytes, bool has_chosen_lines);

/// Whether the lines list cells, rooms or edges by their numbers, and so draw no maze.
bool is_list_of_coordinates(Lines lines);

Sketch read_drawing(const Body& body, const ReadOptions& options);
std::optional<Sketch> read_line_drawing(const Body& body, const ReadOptions& options);
Sketch read_cost_table(Lines lines, const ReadOptions& options);
std::optional<Sketch> read_literal(Lines lines, const ReadOptions& options);

std::optional<Sketch> read_maz(std::string_view bytes);
std::optional<Sketch> read_hex_walls(Lines lines, const ReadOptions& options);
std::optional<Sketch> read_pyamaze(Lines lines);

Sketch read_picture(std::string_view bytes, const ReadOptions& options);

bool is_ros_map(Lines lines);
Sketch read_ros_map(std::string_view text, const std::string& path,
                    std::vector<std::string>& files_read);

bool is_npy(std::string_view bytes);
MazeFile read_npy(std::string_view bytes, const ReadOptions& options);

bool is_json_lines(Lines lines);
std::vector<Query> read_json_lines(Lines lines, const ReadOptions& options);

bool is_movingai_map(Lines lines);
Sketch read_movingai_map(Lines lines, const ReadOptions& options);

bool is_movingai_scenario(Lines lines);
MazeFile read_movingai_scenario(Lines lines, const std::string& path, const ReadOptions& options);

}  // namespace mazemark::formats
