#pragma once

#include <functional>
#include <optional>
#include <string>

#include "daemon/play/player_engine.hpp"

namespace gloam::ops {

/// Plays a replay in this terminal until its user leaves, or takes over at the position returned.
/// `obstacle` returns why a take-over cannot happen now, or an empty string.
std::optional<std::uint32_t> replay_locally(const daemon::Sandbox& sandbox, daemon::GameSoFar game,
                                            const std::function<std::string()>& obstacle);

}  // namespace gloam::ops
