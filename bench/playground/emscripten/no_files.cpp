// The page has no files. Emscripten's own stand-in would say that every file exists.
#include <sys/stat.h>

#include <cerrno>

extern "C" int stat(const char* /*path*/, struct stat* /*facts*/) {
  errno = ENOENT;
  return -1;
}
