#pragma once

#include <span>

#include "daemon/tournaments/state/standings.hpp"

namespace gloam::daemon {

/// A game that counts: verified, not struck, with no voided key, and of a player who is not
/// disqualified.
struct CountedGame {
  const Attempt* attempt = nullptr;
  const VerifiedGame* verified = nullptr;
};

bool does_deed(const CountedGame& game, const Deed& deed);

/// `games` are in the order of their results.
std::vector<TrophyHolder> award_trophies(const std::vector<Trophy>& trophies,
                                         std::span<const CountedGame> games);

}  // namespace gloam::daemon
