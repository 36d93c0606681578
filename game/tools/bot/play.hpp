#pragma once

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::tools {

struct PlayedGame {
  protocol::Log log;
  protocol::Fields result;
};

/// Plays a whole game through keys. The same setup gives the same game.
PlayedGame play_game(const protocol::Setup& setup);

}  // namespace gloam::tools
