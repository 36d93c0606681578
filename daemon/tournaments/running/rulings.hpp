#pragma once

#include <string>

#include "daemon/tournaments/running/organiser_actions.hpp"

namespace gloam::daemon {

// Rulings against players and games, and their reversals. Each is public, in the ledger. These run
// on a worker, return a sentence for whoever ruled, and throw Refusal.

struct Ruling {
  std::string tournament;
  std::string player;
  std::string reason;
};

/// Makes every check, and changes nothing. Returns what a disqualification would do.
std::string preview_disqualification(sql::Connection& database, const Organiser& organiser,
                                     const Ruling& ruling);

/// If the organiser plays in the tournament, these two only pass the request on to the admins.
std::string disqualify(sql::Connection& database, const Organiser& organiser, const Ruling& ruling);
std::string reinstate(sql::Connection& database, const Organiser& organiser, const Ruling& ruling);

// Call the rest in a transaction.

/// Takes a game off the boards and out of any standings, or puts it back.
std::string set_game_struck(sql::Connection& database, const std::string& actor,
                            std::int64_t game_id, bool is_struck, const std::string& reason);

struct ClanRenaming {
  std::string tournament;
  std::string clan;
  std::string name;
};

std::string rename_clan(sql::Connection& database, const std::string& actor,
                        const ClanRenaming& renaming);

/// Enters a `disqualify`, `requalify`, `strike`, `unstrike` or `clan_name`, and applies it to the
/// boards and the standings.
void record_ruling(sql::Connection& database, const std::string& kind,
                   const protocol::Fields& fields);

}  // namespace gloam::daemon
