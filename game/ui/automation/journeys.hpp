#pragma once

#include "game/ui/automation/automatic_play.hpp"

namespace gloam::ui {

/// Returns the exit of this floor that begins a shortest way to another, through visited floors.
std::optional<core::Point> exit_towards(const rules::View& view, content::FloorId goal);

/// Travels to a cell of this floor, or beside it if it cannot be stood on. With an enemy near, each
/// key moves only one step.
void travel(Session& session, core::Point goal);
/// Travels to the nearest of these cells.
void travel(Session& session, const core::CellSet& goals);
/// Travels to the session's destination, by the stairs if need be.
void travel_to_destination(Session& session);

/// Goes straight on until something is beside the way.
void run(Session& session, core::Point direction);
/// Waits for stamina, shield, mana and spells to come back, and for harmful statuses to end.
void rest(Session& session);

}  // namespace gloam::ui
