#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

// Commands given by hand, which may first want a question answered or a target chosen.

/// Steps into the next cell. An altar or a trader opens a panel, and a hazard asks for
/// confirmation.
void step_by_hand(Session& session, core::Point cell);
/// A run that cannot begin is a step by hand.
void run_by_hand(Session& session, core::Point direction);
/// Opens the panel of a trader who has been met, and talks to anybody else.
void deal_with_neighbour(Session& session);
/// Takes the stairs or portal underfoot, or travels to known stairs that go this way.
void use_stairs(Session& session, content::Terrain stairs);
/// Plays the command, or opens the cursor for it if it is aimed. With `at_once`, the option of
/// instant aim applies.
void aim_or_act(Session& session, rules::Command command, bool at_once = false);
void use_shortcut(Session& session, int place);
void leave_lure(Session& session);
void shut_something(Session& session);

}  // namespace gloam::ui
