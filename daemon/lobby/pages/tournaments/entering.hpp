#pragma once

#include <string>

#include "daemon/lobby/page.hpp"
#include "daemon/tournaments/office.hpp"

namespace gloam::daemon {

// How an account takes part from the lobby. The office and the hall decide; these tell beforehand.

/// A clause, or empty if nothing that the lobby knows is in the way.
std::string obstacle_to_playing(const Tournament& tournament, const Participation& part,
                                const std::string& player);

/// One line on where the player stands.
std::string participation_text(const Tournament& tournament, const Participation& part,
                               const std::string& player);

/// Asks first if it spends the last attempt, or a clock will run. Throws Refusal.
void play_in_tournament(Visit& visit, const Tournament& tournament, const Participation& part);

/// These throw Refusal if the tournament takes no such thing now.
std::unique_ptr<Page> seed_word_form(Visit& visit, const Tournament& tournament);
std::unique_ptr<Page> clan_form(Visit& visit, const Tournament& tournament);

}  // namespace gloam::daemon
