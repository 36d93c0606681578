#pragma once

#include "game/protocol/terminal/narrator.hpp"
#include "game/ui/game.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Puts what the screen shows into sentences, from the same knowledge.
protocol::Narration narrate(const Session& session, Heard& heard);

}  // namespace gloam::ui
