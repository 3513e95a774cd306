// Preloaded into a program, this makes the call that FAILING_CALL names fail on written files, as
// it can on a network file system.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int fails(const char* call, int descriptor, int cause) {
  struct stat file;
  if (strcmp(getenv("FAILING_CALL"), call) != 0 || fstat(descriptor, &file) != 0 ||
      !S_ISREG(file.st_mode) ||
      (strcmp(call, "close") == 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)) {
    return 0;
  }
  errno = cause;
  return 1;
}

int flock(int descriptor, int how) {
  return fails("flock", descriptor, ENOLCK) ? -1 : syscall(SYS_flock, descriptor, how);
}

int fsync(int descriptor) {
  return fails("fsync", descriptor, EDQUOT) ? -1 : syscall(SYS_fsync, descriptor);
}

int close(int descriptor) {
  return fails("close", descriptor, EDQUOT) ? -1 : syscall(SYS_close, descriptor);
}
