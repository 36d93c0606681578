#pragma once

#include "game/tools/bot/memory.hpp"

namespace gloam::tools {

/// What a way may cross.
enum class RouteRisk { careful, through_hazards };

/// Returns a step on a shortest known way to the nearest goal other than the bot's own cell. It
/// goes round marked cells and enemies if it can.
Choice step_towards(const View& view, CellSet goals, RouteRisk daring = RouteRisk::careful);

/// Steps towards a goal by a careful way if there is one, and otherwise by any way.
Choice press_towards(const View& view, const CellSet& goals);

/// Steps towards a monster, which may have been seen across cells that are not known.
Choice step_at(const View& view, Point monster);

/// Returns the known cells from which more could be seen.
CellSet frontier_of(const View& view);

/// Returns the cells where the bot could stand unharmed.
CellSet safe_ground(const View& view);

/// How many enemies could stand round the cell.
int openness_of(const View& view, Point cell);

}  // namespace gloam::tools
