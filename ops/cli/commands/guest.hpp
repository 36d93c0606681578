#pragma once

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct GuestCommandOptions {
  std::string game;
  std::string player;
  std::string file;
  /// The number of an earlier folder, or 0 for the current one.
  std::int64_t number = 0;
  bool wants_json = false;
};

int guest_list_command(const Settings& settings, const GuestCommandOptions& options);
int guest_save_command(const Settings& settings, const GuestCommandOptions& options);
int guest_load_command(const Settings& settings, const GuestCommandOptions& options);
int guest_history_command(const Settings& settings, const GuestCommandOptions& options);
int guest_revert_command(const Settings& settings, const GuestCommandOptions& options);

}  // namespace gloam::ops
