#pragma once

#include <string>

#include "game/ui/input/session.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// Puts the event into words, with the names of the party and of the dead.
Message message_for(const rules::Event& event, const Session& session);

/// Returns a word or two, such as "to move" or "depth 3".
Message state_of(const Session& session, const rules::Companion& companion);

/// Says whose move it is, or why the player is not playing. Empty if there is nothing to say.
std::string party_prompt(const Session& session);

}  // namespace gloam::ui
