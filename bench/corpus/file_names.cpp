#include "file_names.hpp"

#include <algorithm>
#include <filesystem>

#include "mazemark/corpus.hpp"
#include "mazemark/staged_file.hpp"

namespace mazemark::corpus {
namespace {

const Format& format_of(const Manifest& manifest) {
  if (!manifest.plan.corpus || manifest.plan.sweep() == nullptr)
    throw InputError("the folder's manifest is not that of a corpus");
  return format_named(manifest.plan.corpus->format, manifest.plan.sweep()->has_terrain());
}

}  // namespace

FileNames::FileNames(const Manifest& manifest)
    : format_(&format_of(manifest)),
      stored_format_(manifest.format),
      mazes_(manifest.mazes),
      count_(manifest.plan.sweep()->count),
      splits_(manifest.plan.corpus->splits),
      digits_(std::max<std::size_t>(6, std::to_string(mazes_ - 1).size())) {}

std::uint64_t FileNames::mazes_in(const Split& split) const {
  return mazes_ / count_ * splits_.count_below(split, count_);
}

std::string FileNames::in_folder_of(const Split& split, std::string_view file) {
  return split.name.empty() ? std::string(file) : fmt::format("{}/{}", split.name, file);
}

Place FileNames::place_of(std::uint64_t index, std::size_t part) const {
  const std::uint64_t number = index % count_;
  const Split& split = splits_.of_number(number);
  if (format_->shares_files()) {
    return {
        in_folder_of(split, format_->files[part]), split.name,
        index / count_ * splits_.count_below(split, count_) + splits_.count_below(split, number)};
  }
  return {in_folder_of(split, fmt::format("{:0{}}{}", index, digits_, format_->files[part])),
          split.name};
}

bool FileNames::owns(std::string file) const {
  if (file.ends_with('/'))
    return std::ranges::count(splits_.all(), file.substr(0, file.size() - 1), &Split::name) > 0;
  if (file.ends_with(partial_suffix)) file.erase(file.rfind('.'));
  if (file == index_name || file == manifest_path(index_name)) return true;
  if (file == hugging_face_card) return format_->is_table;
  const std::string name = std::filesystem::path(file).filename();
  const auto is_in = [&](const Split& split) { return file == in_folder_of(split, name); };
  const auto split = std::ranges::find_if(splits_.all(), is_in);
  if (split == splits_.all().end()) return false;
  if (name == hugging_face_card) return format_->is_table;
  if (name == split_index_name || name == manifest_path(split_index_name))
    return stored_format_ > 1 && !split->name.empty();
  if (format_->shares_files()) return std::ranges::count(format_->files, name) > 0;

  const auto index = to_whole(name.substr(0, digits_));
  if (!index || *index >= mazes_ || name.size() < digits_ ||
      std::ranges::count(format_->files, name.substr(digits_)) == 0) {
    return false;
  }
  // Format 1 dealt numbers to splits by another rule, so there any split may have this one.
  return stored_format_ == 1 || &splits_.of_number(*index % count_) == &*split;
}

}  // namespace mazemark::corpus
