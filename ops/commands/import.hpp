#pragma once

#include "ops/settings/settings.hpp"

namespace gloam::ops {

struct ImportOptions {
  std::string path;
  std::string host_key_file;
  bool is_dry_run = false;
};

int import_dgamelaunch_command(const Settings& settings, const ImportOptions& options);

}  // namespace gloam::ops
