#pragma once

#include "sql/store/games/leases.hpp"

namespace gloam::sql {

/// Returns the account's options and key bindings that differ from the game's defaults.
protocol::Fields options_of(Connection& database, const Account& account);
/// Saves them for the account that owns the game, or the seat. Returns false if another writer has
/// the game.
bool save_options(Connection& database, const Lease& lease, const protocol::Fields& options);

}  // namespace gloam::sql
