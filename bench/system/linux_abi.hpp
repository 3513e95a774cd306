// The parts of Linux's interface that the sandbox needs. The headers of older systems, and
// conda-forge's, lack them, though the kernel that runs the program may not.
#pragma once

#include <linux/seccomp.h>
#include <sys/ioctl.h>

#include <cstdint>

namespace mazemark::os::abi {

/// From this one on, a call has the same number on every architecture.
inline constexpr std::uint32_t first_new_call = 424;
inline constexpr long close_range = 436;
inline constexpr long landlock_create_ruleset = 444;
inline constexpr long landlock_add_rule = 445;
inline constexpr long landlock_restrict_self = 446;

inline constexpr unsigned close_on_exec = 1U << 2U;

inline constexpr unsigned ask_for_version = 1;
inline constexpr int rule_for_path = 1;
struct [[gnu::packed]] PathRule {
  std::uint64_t rights;
  std::int32_t file;
};
inline constexpr std::uint64_t may_execute = 1U << 0U;
inline constexpr std::uint64_t may_write_file = 1U << 1U;
inline constexpr std::uint64_t may_read_file = 1U << 2U;
inline constexpr std::uint64_t may_list = 1U << 3U;
inline constexpr std::uint64_t may_make_devices = 1U << 6U | 1U << 11U;
inline constexpr std::uint64_t first_version_rights = (1U << 13U) - 1;
/// The second version has this, without which no file can move between folders.
inline constexpr std::uint64_t may_move = 1U << 13U;

inline constexpr unsigned set_filter = 1;
inline constexpr unsigned with_listener = 1U << 3U;
inline constexpr std::uint32_t notify_listener = 0x7FC00000;
inline constexpr std::uint32_t let_through = 1;
struct Notice {
  std::uint64_t id;
  std::uint32_t process;
  std::uint32_t flags;
  seccomp_data call;
};
struct Response {
  std::uint64_t id;
  std::int64_t value;
  std::int32_t error;
  std::uint32_t flags;
};
struct NewDescriptor {
  std::uint64_t id;
  std::uint32_t flags;
  std::uint32_t source;
  std::uint32_t number;
  std::uint32_t open_flags;
};
inline constexpr unsigned long receive_notice = _IOWR('!', 0, Notice);
inline constexpr unsigned long send_response = _IOWR('!', 1, Response);
inline constexpr unsigned long add_descriptor = _IOW('!', 3, NewDescriptor);

}  // namespace mazemark::os::abi
