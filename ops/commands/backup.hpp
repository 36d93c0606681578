#pragma once

#include <string>

#include "ops/settings/settings.hpp"

namespace gloam::ops {

struct BackupOptions {
  /// `-` is standard output, or standard input.
  std::string file;
  bool replaces = false;
};

int backup_command(const Settings& settings, const BackupOptions& options);
int restore_command(const Settings& settings, const BackupOptions& options);

}  // namespace gloam::ops
