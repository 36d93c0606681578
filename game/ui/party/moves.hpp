#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

// Whose move it is in a party, and the moves that are made without a key.

/// After this many time-outs in a row, nobody waits for the member until they press a key.
inline constexpr int most_times_late = 2;

bool is_attended(const Session& session, int seat);
/// Whether none of those whose move it is on the player's clock is in danger.
bool is_calm(const rules::World& world);
bool is_halted(const Session& session);
/// Returns those on the player's clock whose move it is.
rules::Seats members_awaited(const Session& session);
/// Returns those on the player's clock who have moved, and whose players wait to move again.
rules::Seats members_waiting(const Session& session);
bool keeps_others_waiting(const Session& session);

/// Returns whether the player may make this move now. Out of danger, their companions hold their
/// ground until then. In danger, the move is kept ready for when its time comes.
bool take_turn_for(Session& session, const rules::Command& command);

/// Makes the moves that are ready, and those of members who follow or are absent.
void move_others(Session& session);

/// Makes the player's move as their standing order says.
void obey_standing_order(Session& session);

}  // namespace gloam::ui
