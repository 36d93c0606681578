#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// One blow at the weakest enemy in reach, or else a shot if aim is automatic, or else one step
/// towards the nearest that can be reached.
void fight_nearest(Session& session);

}  // namespace gloam::ui
