#pragma once

#include "game/tools/bot/memory.hpp"

namespace gloam::tools {

/// What a way may cross.
enum class Daring { careful, through_hazards };

/// A step on a shortest known way to the nearest goal other than the bot's own cell. It goes round
/// marked cells and enemies if it can.
Choice step_towards(const View& view, CellSet goals, Daring daring = Daring::careful);

/// The same, by a careful way if there is one, and otherwise by any.
Choice press_towards(const View& view, const CellSet& goals);

/// Towards a monster, which may have been seen across cells that are not known.
Choice step_at(const View& view, Point monster);

/// The known cells from which more could be seen.
CellSet frontier_of(const View& view);

/// The cells where the bot could stand unharmed.
CellSet safe_ground(const View& view);

/// How many enemies could stand round the cell.
int openness_of(const View& view, Point cell);

}  // namespace gloam::tools
