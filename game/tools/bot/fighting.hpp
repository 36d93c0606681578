#pragma once

#include "game/tools/bot/battle.hpp"

namespace gloam::tools {

/// Chooses a move against the enemies that hunt the bot. Returns nothing if it cannot get at any.
Choice fight(const View& view, const Build& build, const Battle& battle, Memory& memory);

/// Opens a fight with a monster that has not noticed, creeping up on it if it sleeps.
Choice stalk(const View& view, const Build& build, const Battle& battle, Memory& memory);

/// Goes on to the narrow place that it chose, and waits there a little for those who were coming.
Choice keep_stand(const View& view, Memory& memory);

/// Steps off a cell that is marked or burning.
Choice dodge(const View& view, const Battle& battle);

}  // namespace gloam::tools
