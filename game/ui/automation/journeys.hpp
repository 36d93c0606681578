#pragma once

#include "game/ui/automation/keep_on.hpp"

namespace gloam::ui {

/// To a cell of this floor, or beside it if it cannot be stood on. With an enemy near, travel goes
/// one step for each key.
void travel(Session& session, core::Point goal);
/// To the nearest of these cells.
void travel(Session& session, const core::CellSet& goals);
/// To the session's destination, by the stairs if need be.
void travel_to_destination(Session& session);

/// Goes straight on until something is beside the way.
void run(Session& session, core::Point direction);
/// Waits for stamina, shield, mana and spells to come back, and for ills to pass.
void rest(Session& session);

}  // namespace gloam::ui
