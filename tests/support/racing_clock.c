// Preloaded into a program, this makes each look at a clock find it an hour later than the last.
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec* now) {
  static _Atomic long hours;
  const int status = syscall(SYS_clock_gettime, clock, now);
  now->tv_sec += 3600 * ++hours;
  return status;
}
