#pragma once

#include <optional>
#include <string>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct BackupOptions {
  /// `-` is standard output, or standard input.
  std::string file;
  /// The move code of the data folder that the server moves to.
  std::optional<std::string> move_to;
  bool replaces = false;
  bool takes_accounts_from_backup = false;
  bool is_not_a_move = false;
};

int backup_command(const Settings& settings, const BackupOptions& options);
int move_code_command(const Settings& settings);
int restore_command(const Settings& settings, const BackupOptions& options);

}  // namespace gloam::ops
