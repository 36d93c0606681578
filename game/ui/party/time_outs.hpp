#pragma once

#include "game/ui/game.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

Wait wait_of(const Session& session);

/// Makes the moves that the player has waited for, unless that wait is already over.
void time_out_late_members(Session& session, std::uint64_t wait_number);

/// Gives the present move of everybody on the player's clock more time.
void call_halt(Session& session);

}  // namespace gloam::ui
