// Preloaded into a program, this sends it the signal STOP_SIGNAL just before the change of a name
// that has the number STOP_AT. With LIKE_NFS, it knows no flags of renameat2.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static void count_step(void) {
  static int steps;
  if (++steps == atoi(getenv("STOP_AT"))) kill(getpid(), atoi(getenv("STOP_SIGNAL")));
}

#define STEP(name, parameters, arguments)                     \
  int name parameters {                                       \
    count_step();                                             \
    return ((int(*) parameters)dlsym(RTLD_NEXT, #name))arguments; \
  }

STEP(rename, (const char* from, const char* to), (from, to))
STEP(link, (const char* from, const char* to), (from, to))
STEP(remove, (const char* path), (path))
STEP(unlinkat, (int folder, const char* path, int flags), (folder, path, flags))

int renameat2(int one, const char* from, int other, const char* to, unsigned flags) {
  count_step();
  errno = EINVAL;
  if (getenv("LIKE_NFS")) return -1;
  return ((int (*)(int, const char*, int, const char*, unsigned))dlsym(RTLD_NEXT, "renameat2"))(
      one, from, other, to, flags);
}
