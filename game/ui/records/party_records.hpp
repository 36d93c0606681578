#pragma once

#include <vector>

#include "game/protocol/wire/fields.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

// The records of a whole party. For a lone player, they are the player's own.

/// One member's win is the party's, and otherwise a death counts before giving up.
rules::Outcome outcome_of(const rules::World& world);
/// The members' scores added up.
int score_of(const rules::World& world);
/// The most turns that any member has taken.
int turns_of(const rules::World& world);

/// Returns a member whose end was the party's.
int spokesman_of(const rules::World& world);

/// Replaces the player's figures in a status or a result with the party's.
void add_party_figures(protocol::Fields& fields, const Session& session);

/// Returns the new milestones. What several members did is told once.
std::vector<protocol::Fields> take_new_milestones(Session& session);

}  // namespace gloam::ui
