// Facts about this program, for manifests.
#pragma once

#include <map>
#include <string>

namespace mazemark {

using Facts = std::map<std::string, std::string>;

std::string_view version();
std::string_view build_type();

Facts this_build();

}  // namespace mazemark
