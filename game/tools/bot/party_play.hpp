#pragma once

#include "game/engine/run/recorder.hpp"
#include "game/tools/bot/play.hpp"

namespace gloam::tools {

/// Plays a party's game to its end, with a bot in each seat. They type at different speeds, and now
/// and then one is late.
void play_as_party(engine::Recorder& recorder, const protocol::Setup& setup, const Player& player);

}  // namespace gloam::tools
