// What the standard library cannot do with files: lock them, sync them, and swap them.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mazemark::os {

/// The other end of a pipe has closed, as with `| head`.
struct ReaderGone : std::exception {};

/// An unbuffered file that takes each write whole or not at all, as far as the system allows.
class Output {
 public:
  enum class IfExists : std::uint8_t { refuse, append };

  /// This is standard output.
  Output() = default;
  /// Makes missing folders, and holds a lock against other writers for as long as it lives.
  /// Messages call the file by `name`, if there is one.
  Output(const std::string& path, IfExists if_exists, const std::string& name = "");
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] std::uint64_t size() const { return size_; }

  // Each of these throws WorkError.
  void write(std::string_view bytes);
  /// Drops everything past `size`.
  void truncate(std::uint64_t size);
  /// Reports what a network file system saves up for a close. The lock stays.
  void flush();
  /// Flushes, and returns once the disk has it all.
  void sync();

 private:
  void lock(const std::string& path, bool is_new);
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  bool is_owned_ = false;
  bool is_file_ = false;
  std::uint64_t size_ = 0;
};

/// Whether the path names a device or a pipe, which holds nothing to lose.
bool is_stream(const std::string& path);
bool is_writable(const std::filesystem::path& path);
/// A mount point cannot be renamed, nor can a folder whose parent is not ours to change.
bool can_be_renamed(const std::filesystem::path& folder);

// Each of these throws filesystem_error.
/// Renames in one step, or returns false if the new name is taken.
bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to);
/// Trades two names in one step, or returns false on a file system that cannot, such as NFS.
bool exchange(const std::filesystem::path& one, const std::filesystem::path& other);
/// Returns once the disk has every file in the folder.
void sync_folder(const std::filesystem::path& folder);

/// The paths in a folder that fit a shell's pattern.
std::vector<std::filesystem::path> matches(const std::filesystem::path& folder,
                                           const std::string& pattern);

}  // namespace mazemark::os
