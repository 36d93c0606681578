#pragma once

#include <string>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct ReplayOptions {
  std::string file;
  /// dump, keys, ttyrec or asciicast. Empty to play it in this terminal.
  std::string format;
  std::string engine_file;
};
int replay_command(const Settings& settings, const ReplayOptions& options);

}  // namespace gloam::ops
