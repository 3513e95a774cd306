#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace mazemark {

/// The other end of a pipe has closed, as with `| head`.
struct ReaderGone : std::exception {};

/// An unbuffered file that takes each write whole or not at all, as far as the system allows.
class Output {
 public:
  enum class IfExists : std::uint8_t { refuse, replace, keep };

  /// Standard output.
  Output() = default;
  /// Makes missing folders, and holds a lock against other writers for as long as it lives.
  Output(const std::string& path, IfExists if_exists);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// False for standard output, a pipe or a device.
  [[nodiscard]] bool is_file() const { return is_file_; }

  /// Throws WorkError. Ctrl-C waits for it.
  void write(std::string_view bytes);
  /// Drops everything past `size`.
  void truncate(std::uint64_t size);
  /// Returns once the disk has it.
  void sync();

 private:
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  bool is_owned_ = false;
  bool is_file_ = false;
  std::uint64_t size_ = 0;
};

/// Not even `--force` writes over what is being read.
void require_not_an_input(const std::string& path, const std::vector<std::string>& inputs);

void rename_file(const std::string& from, const std::string& to);

}  // namespace mazemark
