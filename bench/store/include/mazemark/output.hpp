// Writing files so that a failure is always reported and never costs what was there before.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace mazemark {

/// A file that is still being written has this after its name.
inline constexpr const char* partial_suffix = ".partial";

/// The other end of a pipe has closed, as with `| head`.
struct ReaderGone : std::exception {};

/// An unbuffered file that takes each write whole or not at all, as far as the system allows.
class Output {
 public:
  enum class IfExists : std::uint8_t { refuse, append };

  /// This is standard output.
  Output() = default;
  /// Makes missing folders, and holds a lock against other writers for as long as it lives.
  Output(const std::string& path, IfExists if_exists);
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
  void lock(bool is_new);
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  bool is_owned_ = false;
  bool is_file_ = false;
  std::uint64_t size_ = 0;
};

/// Whether the path names a device or a pipe, which holds nothing to lose.
bool is_stream(const std::string& path);

/// Throws InputError if the path is one of the inputs, or if it exists and may not be replaced.
void require_free(const std::string& path, const std::vector<std::string>& inputs,
                  bool may_replace);

/// Gives a file another's place in one step. A link is followed, and the old permissions stay.
void replace_file(const std::string& from, const std::string& to);
/// The name beside which a file's replacement must be written.
std::string followed(const std::string& path);

/// Tells one result from another by its size and its two ends, which hold its times.
std::string fingerprint_of(const std::string& path);

/// The file is either as it was or holds all these bytes.
void write_whole(const std::string& path, std::string_view bytes);

}  // namespace mazemark
