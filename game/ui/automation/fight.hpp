#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Strikes the weakest enemy in reach, or else shoots if aim is automatic, or else takes one step
/// towards the nearest enemy that can be reached.
void fight_nearest(Session& session);

}  // namespace gloam::ui
