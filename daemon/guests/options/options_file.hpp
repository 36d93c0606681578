#pragma once

#include <string>

#include "sql/store/accounts/accounts.hpp"

// Call these from a worker. Both throw Refusal.

namespace gloam::daemon {

/// Returns the player's own options, or else the defaults.
std::string options_file_of(sql::Connection& database, const sql::Account& player,
                            const std::string& game);

/// Accepts any line ends and a byte order mark. Returns a sentence for the player.
std::string set_options_file(sql::Connection& database, const sql::Account& player,
                             const std::string& game, std::string_view contents);

}  // namespace gloam::daemon
