#include "call_filter.hpp"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/sockios.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>

#include "linux_abi.hpp"

namespace mazemark::os {
namespace {

constexpr std::uint32_t refuse = SECCOMP_RET_ERRNO | EPERM;
/// The C library then does the same by older calls.
constexpr std::uint32_t disown = SECCOMP_RET_ERRNO | ENOSYS;
/// The call does nothing and succeeds, as ordinary tools make it in passing.
constexpr std::uint32_t pretend = SECCOMP_RET_ERRNO;
constexpr std::uint32_t pass_on = abi::notify_listener;

class Filter {
 public:
  Filter() {
#ifdef __x86_64__
    constexpr std::uint32_t own_architecture = AUDIT_ARCH_X86_64;
#else
    constexpr std::uint32_t own_architecture = AUDIT_ARCH_AARCH64;
#endif
    // Calls from Linux 5.1 on, such as io_uring, hide their arguments from a filter or are unknown
    // to this one. Those of other architectures have other numbers.
    code = {load(offsetof(seccomp_data, arch)),
            BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, own_architecture, 0, 2),
            load(offsetof(seccomp_data, nr)),
            BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, abi::first_new_call, 0, 1),
            BPF_STMT(BPF_RET | BPF_K, disown)};
  }

  void add(std::uint32_t action, std::initializer_list<std::uint32_t> calls) {
    for (const std::uint32_t call : calls) add(action, call, 0, 0, 0);
  }

  /// The action applies where these bits of the argument have this value.
  void add(std::uint32_t action, std::uint32_t call, unsigned argument, std::uint32_t bits,
           std::uint32_t value) {
    code.insert(
        code.end(),
        {load(offsetof(seccomp_data, nr)), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4),
         load(offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t)),
         BPF_STMT(BPF_ALU | BPF_AND | BPF_K, bits),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)});
  }

  std::vector<sock_filter> code;

 private:
  static sock_filter load(std::uint32_t offset) {
    return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset);
  }
};

void guard_files(Filter& filter) {
  // Before Linux 6.2, Landlock lets a program empty any file that it can name or read.
  filter.add(refuse, {SYS_truncate});
  for (const std::uint32_t no_writing : {O_RDONLY, O_ACCMODE})
    filter.add(refuse, SYS_openat, 2, O_TRUNC | O_ACCMODE, O_TRUNC | no_writing);
  filter.add(pretend, {SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setxattr, SYS_lsetxattr,
                       SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr});
  filter.add(refuse, {SYS_inotify_add_watch, SYS_fanotify_init, SYS_getxattr, SYS_lgetxattr});
  // These take room that no limit would count.
  filter.add(disown, {SYS_fallocate, SYS_memfd_create});
  filter.add(pass_on, {SYS_fchmod, SYS_fchmodat, SYS_linkat, SYS_unlinkat});
  filter.add(pass_on, SYS_openat, 2, O_TMPFILE, O_TMPFILE);
  // The C library opens what is in /dev/shm in these two ways.
  filter.add(pass_on, SYS_openat, 2, O_EXCL, O_EXCL);
  filter.add(pass_on, SYS_openat, 2, O_NOFOLLOW | O_DIRECTORY, O_NOFOLLOW);
#ifdef __x86_64__
  for (const std::uint32_t no_writing : {O_RDONLY, O_ACCMODE})
    filter.add(refuse, SYS_open, 1, O_TRUNC | O_ACCMODE, O_TRUNC | no_writing);
  filter.add(pretend, {SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat});
  filter.add(pass_on, {SYS_chmod, SYS_link, SYS_unlink});
#endif
}

void guard_other_processes(Filter& filter) {
  filter.add(pass_on, {SYS_clone, SYS_kill, SYS_tgkill, SYS_tkill});
#ifdef __x86_64__
  filter.add(pass_on, {SYS_fork, SYS_vfork});
#endif
  filter.add(refuse, {SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_ptrace});
  // A descriptor's owner gets its signals.
  for (const std::uint32_t request : {F_SETOWN, F_SETOWN_EX, F_SETLEASE})
    filter.add(refuse, SYS_fcntl, 1, ~0U, request);
  for (const std::uint32_t request : {FIOSETOWN, SIOCSPGRP})
    filter.add(refuse, SYS_ioctl, 1, ~0U, request);
  // No process leaves its group, so one signal ends them all.
  filter.add(pretend, {SYS_setsid, SYS_setpgid, SYS_setpriority, SYS_ioprio_set, SYS_sched_setattr,
                       SYS_sched_setaffinity, SYS_sched_setparam, SYS_sched_setscheduler});
  filter.add(SECCOMP_RET_ALLOW, SYS_prlimit64, 0, ~0U, 0);
  filter.add(refuse, {SYS_prlimit64});
}

void guard_channels(Filter& filter) {
  // A connected pair, unlike one of datagrams, reaches only itself.
  constexpr std::uint32_t type_bits = 0xF;
  for (const std::uint32_t type : {SOCK_STREAM, SOCK_SEQPACKET})
    filter.add(SECCOMP_RET_ALLOW, SYS_socketpair, 1, type_bits, type);
  filter.add(refuse, {SYS_socket,    SYS_socketpair, SYS_bind,    SYS_shmget,         SYS_shmat,
                      SYS_shmctl,    SYS_msgget,     SYS_msgsnd,  SYS_msgrcv,         SYS_msgctl,
                      SYS_semget,    SYS_semop,      SYS_semctl,  SYS_semtimedop,     SYS_mq_open,
                      SYS_mq_unlink, SYS_keyctl,     SYS_add_key, SYS_request_key,    SYS_syslog,
                      SYS_bpf,       SYS_unshare,    SYS_setns,   SYS_perf_event_open});
}

}  // namespace

const std::vector<sock_filter>& call_filter() {
  static const std::vector<sock_filter> code = [] {
    Filter filter;
    guard_files(filter);
    guard_other_processes(filter);
    guard_channels(filter);
    filter.code.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
    return filter.code;
  }();
  return code;
}

}  // namespace mazemark::os
