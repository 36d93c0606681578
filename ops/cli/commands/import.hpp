#pragma once

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct ImportOptions {
  std::string path;
  std::optional<std::string> root;
  std::vector<std::string> host_key_files;
  /// Accounts made here that belong to the old server's players of the same names.
  std::vector<std::string> adopted;
  bool is_dry_run = false;
  bool lists_all = false;
};

int import_dgamelaunch_command(const Settings& settings, const ImportOptions& options);

}  // namespace gloam::ops
