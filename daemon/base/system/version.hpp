#pragma once

#include <string_view>

namespace gloam::daemon {

/// Returns the program's version, which is not that of its rules. The build defines it.
std::string_view program_version();

}  // namespace gloam::daemon
