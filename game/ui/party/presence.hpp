#pragma once

#include "game/protocol/wire/fields.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

// Members who join, come, go, fall and give up.

/// Takes the fields of a `party` event. It does nothing once anybody has begun.
void name_members(Session& session, const protocol::Fields& fields);

/// Call this at a member's key. Returns whether their character had stepped out.
bool note_presence(Session& session);

void note_attach(Session& session, std::uint64_t unix_time);

/// Gives up the player's own character. If all who are left have been away for a week, it ends the
/// game.
void leave_party(Session& session);

/// Handles a key from a member who has fallen or given up.
void press_while_watching(Session& session, protocol::Key key);

/// Returns the member through whose eyes the player sees.
int eyes_of(const Session& session);

/// How a member stood before an event.
struct Bearings {
  int events = 0;
  int wounds = 0;
  int spells = 0;
  content::FloorId floor;
  core::Point at;
};
using PartysBearings = std::array<Bearings, rules::most_members>;

PartysBearings take_bearings(const Session& session);

/// Guards the keys of members who have been hurt, and closes any prompt that no longer applies.
void follow_up_members(Session& session, const PartysBearings& before);

}  // namespace gloam::ui
