#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Whether the enemy is no threat now, bursts when it dies, and cannot be shot from outside the
/// burst.
bool is_best_left_alone(const rules::View& view, const rules::Sighting& enemy);

/// Strikes the weakest enemy in reach, or else shoots if aim is automatic, or else takes one step
/// towards the nearest enemy that can be reached.
void fight_nearest(Session& session);

}  // namespace gloam::ui
