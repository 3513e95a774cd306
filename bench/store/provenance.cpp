#include "mazemark/provenance.hpp"

namespace mazemark {

std::string_view version() { return MAZEMARK_VERSION; }
std::string_view build_type() { return MAZEMARK_BUILD_TYPE; }

Facts this_build() { return {{"type", MAZEMARK_BUILD_TYPE}, {"compiler", MAZEMARK_COMPILER}}; }

}  // namespace mazemark
