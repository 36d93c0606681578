#pragma once

#include <string>

#include "sql/store/accounts/accounts.hpp"

// For workers. Both throw Refusal.

namespace gloam::daemon {

/// The player's own, or the defaults.
std::string options_file_of(sql::Connection& database, const sql::Account& player,
                            const std::string& game);

/// As an editor on any system saved it. Returns a sentence for the player.
std::string set_options_file(sql::Connection& database, const sql::Account& player,
                             const std::string& game, std::string_view contents);

}  // namespace gloam::daemon
