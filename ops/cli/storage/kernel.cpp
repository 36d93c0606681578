#include "ops/cli/storage/kernel.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <cstring>
#include <stdexcept>

namespace gloam::ops {

// CLOSE_RANGE_CLOEXEC came with 5.11, and Landlock with 5.13. Before 5.14, RLIMIT_NPROC counts all
// of a user's processes, and not those of one guest game's namespace.
void require_supported_linux() {
  constexpr const char* least = "5.14";
  utsname machine{};
  uname(&machine);
  if (strverscmp(machine.release, least) < 0) {
    throw std::runtime_error(
        fmt::format("Gloam needs Linux {} or later, and this is {}", least, machine.release));
  }
}

}  // namespace gloam::ops
