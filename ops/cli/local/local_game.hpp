#pragma once

#include <string>
#include <string_view>

#include "daemon/engines/host/engine.hpp"
#include "ops/cli/local/save_file.hpp"
#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

std::string local_player_name();

/// Plays in this terminal, as a server would but with a file for the database, until the player
/// leaves. Then it writes the replay, and prints the dump or that `resumer` resumes the game.
/// Returns whether the game has ended, in which case the save is gone.
bool play_and_report(const Settings& settings, const daemon::Sandbox& sandbox,
                     const daemon::Engine& engine, SaveFile& save, std::filesystem::path out_file,
                     std::string_view resumer);

}  // namespace gloam::ops
