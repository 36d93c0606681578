#pragma once

#include <string>
#include <vector>

#include "daemon/terminal/input.hpp"

namespace gloam::daemon {

struct DescribedKey {
  std::string bytes;
  KeyPress press;
};

/// What terminfo says that this terminal's keys send, but for sequences that would hide text or a
/// key that all terminals have. Empty for a name that it does not know.
std::vector<DescribedKey> described_keys(const std::string& terminal_name);

}  // namespace gloam::daemon
