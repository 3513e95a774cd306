#include "mazemark/system/machine.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/utsname.h>

#include <fstream>
#include <thread>

#include "mazemark/text.hpp"

namespace mazemark::os {

unsigned granted_cores() {
  cpu_set_t granted;
  if (::sched_getaffinity(0, sizeof granted, &granted) == 0) return CPU_COUNT(&granted);
  return std::max(1U, std::thread::hardware_concurrency());
}

std::map<std::string, std::string> machine_facts() {
  utsname system{};
  uname(&system);
  std::map<std::string, std::string> facts{
      {"host", system.nodename},
      {"system", fmt::format("{} {}", system.sysname, system.machine)},
      {"cores", std::to_string(granted_cores())}};
  std::ifstream cpu_info("/proc/cpuinfo");
  for (std::string line; std::getline(cpu_info, line) && !facts.contains("cpu");) {
    if (line.starts_with("model name")) facts["cpu"] = trim(line.substr(line.find(':') + 1));
  }
  return facts;
}

}  // namespace mazemark::os
