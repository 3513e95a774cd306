// A ROS map is a YAML file that names a picture and says which of its greys are free.
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <filesystem>

#include "mazemark/text.hpp"
#include "raster.hpp"
#include "readers.hpp"

namespace mazemark::formats {
namespace {

namespace fs = std::filesystem;

enum class Mode : std::uint8_t { trinary, scale, raw };

struct RosMap {
  fs::path image;
  double free_threshold = 0;
  bool is_negated = false;
  Mode mode = Mode::trinary;

  [[nodiscard]] bool is_free(Pixel pixel) const {
    const double grey = (pixel.red + pixel.green + pixel.blue) / 3.0;
    if (pixel.alpha < 255) return false;
    return mode == Mode::raw ? grey == 0
                             : (is_negated ? grey / 255 : 1 - grey / 255) <= free_threshold;
  }
};

/// ROS 2 Humble saves unknown space as grey 205 beside a threshold by which it would be free. So
/// that grey is unknown if the picture is mostly in the saver's three greys.
Grid free_space(const RosMap& map, std::string_view picture) {
  constexpr std::uint8_t blocked = 1;
  constexpr std::uint8_t savers_grey = 2;
  constexpr std::uint8_t other_grey = 4;
  Raster raster = decode_picture(picture, [&](Pixel pixel) {
    const bool is_between = pixel.green > 0 && pixel.green < 254;
    const int grey = pixel == Pixel{205, 205, 205, 255} ? savers_grey : is_between ? other_grey : 0;
    return grey | (map.is_free(pixel) ? 0 : blocked);
  });
  const auto count = [&](std::uint8_t flag) {
    return std::ranges::count_if(raster.values, [flag](auto value) { return (value & flag) != 0; });
  };
  const bool is_savers = map.mode == Mode::trinary && count(savers_grey) > count(other_grey);
  for (std::uint8_t& value : raster.values) value &= is_savers ? blocked | savers_grey : blocked;
  return read_npy_record(
      {reinterpret_cast<const char*>(raster.values.data()), raster.values.size()}, raster.size);
}

RosMap parse(std::string_view text) {
  try {
    const YAML::Node root = YAML::Load(std::string(text));
    const auto value = [&](const std::string& key, const char* absent = nullptr) {
      if (!root[key] && absent == nullptr) throw InputError("a ROS map needs '{}'", key);
      return root[key] ? root[key].as<std::string>() : absent;
    };
    return {
        value("image"), parse_real(value("free_thresh"), "free_thresh", 0, 1),
        parse_name(value("negate", "0"), "value of negate", {"0", "1", "false", "true"}) % 2 == 1,
        static_cast<Mode>(
            parse_name(value("mode", "trinary"), "mode", {"trinary", "scale", "raw"}))};
  } catch (const YAML::Exception& error) {
    throw InputError("it is not sound YAML: {}", error.what());
  }
}

}  // namespace

bool is_ros_map(Lines lines) {
  const auto has_key = [&](std::string_view key) {
    return std::ranges::any_of(lines, [&](const Line& line) {
      return trim(line.text.substr(0, 40), " \t\"'{").starts_with(key);
    });
  };
  return lines.size() < 1000 && has_key("image") &&
         (has_key("resolution") || has_key("free_thresh"));
}

Sketch read_ros_map(std::string_view text, const std::string& path,
                    std::vector<std::string>& files_read) {
  const RosMap map = parse(text);
  // A map that has been copied often still has the absolute path of its first home.
  const fs::path folder = fs::path(path).parent_path();
  std::error_code unusable_name;
  fs::path image = folder / map.image;
  if (!fs::is_regular_file(image, unusable_name)) image = folder / map.image.filename();
  if (!fs::is_regular_file(image, unusable_name))
    throw InputError("it is a ROS map, but its picture {} is missing",
                     excerpt(map.image.string(), 200));
  files_read.push_back(image);

  try {
    Sketch sketch{free_space(map, read_file(image))};
    sketch.notes.push_back(
        fmt::format("{} pixels of {} are free; the occupied and unknown ones are wall",
                    sketch.grid.open_count(), image.string()));
    return sketch;
  } catch (const InputError& error) {
    throw error.in(image.string());
  }
}

}  // namespace mazemark::formats
