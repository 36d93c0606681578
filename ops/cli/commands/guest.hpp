#pragma once

#include <vector>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct GuestCommandOptions {
  std::string game;
  std::string player;
  std::string file;
  /// The number of an earlier folder, or 0 for the current one.
  std::int64_t number = 0;
  /// How much `check` plays.
  std::int64_t games = 3;
  std::int64_t keys = 2000;
  std::int64_t first_seed = 1;
  std::vector<std::string> phrases;
  std::string replay_folder;
  bool wants_json = false;
};

/// The server's own files and folders, which no guest game may see.
std::vector<std::filesystem::path> private_paths(const Settings& settings);

int guest_list_command(const Settings& settings, const GuestCommandOptions& options);
int guest_check_command(const Settings& settings, const GuestCommandOptions& options);
int guest_save_command(const Settings& settings, const GuestCommandOptions& options);
int guest_load_command(const Settings& settings, const GuestCommandOptions& options);
int guest_history_command(const Settings& settings, const GuestCommandOptions& options);
int guest_revert_command(const Settings& settings, const GuestCommandOptions& options);

}  // namespace gloam::ops
