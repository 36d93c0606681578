#pragma once

#include <optional>

#include "daemon/engine_host/engine.hpp"
#include "game/protocol/wire/messages.hpp"
#include "ops/local/save_file.hpp"

namespace gloam::ops {

/// Plays in this terminal, as a server would but with a file for the database, until the player
/// leaves. Returns the ending, if there was one.
std::optional<protocol::Ending> play_locally(const daemon::Sandbox& sandbox,
                                             const daemon::Engine& engine, SaveFile& save);

}  // namespace gloam::ops
