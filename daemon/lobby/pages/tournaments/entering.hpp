#pragma once

#include <string>

#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/page.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// How an account takes part in a tournament from the lobby. These checks only warn early: the real
// decisions are made when the account joins or its game is opened.

/// Returns why the player cannot play, as a clause. Empty if the lobby knows of no reason.
std::string obstacle_to_playing(const Tournament& tournament, const Participation& part);

/// Returns one line about the player's entry and attempts.
std::string participation_text(const Tournament& tournament, const Participation& part);

/// Asks first if it spends the last attempt, or a clock will run. Throws Refusal.
void play_in_tournament(Session& session, const Tournament& tournament, const Participation& part);

/// These throw Refusal if the tournament does not accept a word, or a clan, at present.
std::unique_ptr<Page> seed_word_form(Session& session, const Tournament& tournament);
std::unique_ptr<Page> clan_form(Session& session, const Tournament& tournament);

/// Lets a captain invite a player, or remove one.
std::unique_ptr<Page> captain_form(Session& session, Limiter& limiter, const Tournament& tournament,
                                   bool invites);

}  // namespace gloam::daemon
