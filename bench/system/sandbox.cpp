#include "mazemark/system/sandbox.hpp"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <cstddef>

#include "mazemark/system/process.hpp"

namespace mazemark::os {

std::vector<std::string> in_sandbox(const std::vector<std::string>& words) {
  const std::string scratch = "/dev/shm";
  const std::string scratch_bytes = std::to_string(1U << 28U);
  // clang-format off
  std::vector<std::string> all{find_program("bwrap"),
      "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent",
      "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev",
      "--size", scratch_bytes, "--tmpfs", scratch, "--remount-ro", "/dev",
      "--setenv", "TMPDIR", scratch, "--"};
  // clang-format on
  all.insert(all.end(), words.begin(), words.end());
  return all;
}

bool forbid_local_sockets() {
#ifdef __x86_64__
  constexpr unsigned own_architecture = AUDIT_ARCH_X86_64;
#else
  constexpr unsigned own_architecture = AUDIT_ARCH_AARCH64;
#endif
  // Calls of other architectures have other numbers, and io_uring can open sockets too.
  constexpr unsigned first_foreign_call = 0x40000000;
  std::array<sock_filter, 10> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, own_architecture, 0, 6),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_foreign_call, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_io_uring_setup, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_UNIX, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{filter.size(), filter.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace mazemark::os
