#include "mazemark/provenance.hpp"

#include <sys/utsname.h>

#include <fstream>

#include "mazemark/run.hpp"

namespace mazemark {

std::string_view version() { return MAZEMARK_VERSION; }
std::string_view build_type() { return MAZEMARK_BUILD_TYPE; }

Facts this_build() { return {{"type", MAZEMARK_BUILD_TYPE}, {"compiler", MAZEMARK_COMPILER}}; }

Facts this_machine() {
  utsname system{};
  uname(&system);
  Facts facts{{"host", system.nodename},
              {"system", fmt::format("{} {}", system.sysname, system.machine)},
              {"cores", std::to_string(available_cores())}};
  std::ifstream cpu_info("/proc/cpuinfo");
  for (std::string line; std::getline(cpu_info, line) && !facts.contains("cpu");) {
    if (line.starts_with("model name")) facts["cpu"] = trim(line.substr(line.find(':') + 1));
  }
  return facts;
}

}  // namespace mazemark
