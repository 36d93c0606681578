#pragma once

#include <string>

#include "sql/store/games/game_lists.hpp"

namespace gloam::daemon {

// Commands for a shell on a machine that has never seen Gloam. `site` is an origin, such as
// `https://gloam.example`, which has been checked to hold nothing that a shell would act on. `key`
// is the fingerprint of the signing key.

std::string commands_to_check_game(const std::string& site, const std::string& key,
                                   const sql::GameSummary& game);
std::string commands_to_audit(const std::string& site, const std::string& tournament,
                              const std::string& key);

/// An engine does not know its server's address, so this replaces the last section of its dump. The
/// dump is unchanged if `site` is empty or the game's replay is not served.
std::string with_checking_commands(std::string dump, const std::string& site,
                                   const std::string& key, const sql::GameSummary& game);

}  // namespace gloam::daemon
