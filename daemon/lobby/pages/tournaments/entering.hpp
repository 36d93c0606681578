#pragma once

#include <string>

#include "daemon/lobby/frame/page.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// How an account takes part from the lobby. The office and the hall decide; these tell beforehand.

/// A clause, or empty if nothing that the lobby knows is in the way.
std::string obstacle_to_playing(const Tournament& tournament, const Participation& part,
                                const std::string& player);

/// One line on where the player stands.
std::string participation_text(const Tournament& tournament, const Participation& part,
                               const std::string& player);

/// Asks first if it spends the last attempt, or a clock will run. Throws Refusal.
void play_in_tournament(Session& session, const Tournament& tournament, const Participation& part);

/// These throw Refusal if the tournament takes no such thing now.
std::unique_ptr<Page> seed_word_form(Session& session, const Tournament& tournament);
std::unique_ptr<Page> clan_form(Session& session, const Tournament& tournament);

}  // namespace gloam::daemon
