#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sql/store/games/key_log.hpp"

namespace gloam::sql {

// The seats of a party's game. All of them append to one log.

/// A party has one unfinished game in each mode, and one for practice.
std::string slot_of_party(const std::string& mode, const std::vector<Account>& party,
                          bool is_practice);

/// Returns the members' names, separated by spaces.
std::string add_seats(Connection& database, std::int64_t game_id,
                      const std::vector<Account>& party);

/// Returns the members in the order of their seats, or nobody for a lone player's game.
std::vector<Account> members_of_game(Connection& database, std::int64_t game_id);

struct HeldSeat {
  HeldGame game;
  /// The seats whose nodes have died, so that nobody has logged their going.
  std::vector<int> lost_seats;
};

/// Takes the account's seat from whoever holds it, and tells every node. Empty if the game has
/// ended.
std::optional<HeldSeat> take_seat(Connection& database, std::int64_t game_id,
                                  const Account& account, std::int64_t node_id);
void release_seat(Connection& database, const Lease& lease);

/// Commits the appends of many seats at once, each at the end of its log. For each, it returns that
/// log from `first_event` on, or nothing if the seat is lost. Repeating one changes nothing.
std::vector<std::optional<protocol::Log>> append_for_seats(Connection& database,
                                                           std::span<const Append> appends);

/// What a player who waits for a party has asked for.
struct Invitation {
  /// The name of that player.
  std::string from;
  std::string mode;
  /// Everybody, in the order of their ids.
  std::vector<Account> members;
  /// Empty if the player does not mind.
  std::string clock;
  std::string seed_text;
};

/// Replaces the account's earlier invitation.
void renew_invitation(Connection& database, const Account& account, const Invitation& invitation);
/// Returns the invitations that name the account, its own among them.
std::vector<Invitation> invitations_naming(Connection& database, const Account& account);
void withdraw_invitations(Connection& database, const std::vector<Account>& accounts);

}  // namespace gloam::sql
