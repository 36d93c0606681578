#pragma once

#include <string>
#include <vector>

#include "daemon/terminal/input.hpp"

namespace gloam::daemon {

struct DescribedKey {
  std::string bytes;
  KeyPress press;
};

/// Returns the sequences that terminfo gives for this terminal's keys, except those that would hide
/// text or a key that all terminals have. Returns none for an unknown terminal.
std::vector<DescribedKey> described_keys(const std::string& terminal_name);

}  // namespace gloam::daemon
