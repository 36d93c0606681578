#pragma once

#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"
#include "sql/store/tournaments/tournaments.hpp"

namespace gloam::sql {

/// The name is in any letter case.
struct ClanKey {
  std::int64_t tournament_id = 0;
  std::string clan;
};

/// Returns the names of those who may join the clan. If there are none, anybody may.
std::vector<std::string> invited_to(Connection& database, const ClanKey& clan);

/// Returns the clans that have invited the account, in lower case.
std::vector<std::string> invitations_of(Connection& database, const TournamentRow& tournament,
                                        const Account& account);

void add_invitation(Connection& database, const ClanKey& clan, const Account& account);
void remove_invitation(Connection& database, const ClanKey& clan, const Account& account);
void remove_invitations(Connection& database, const ClanKey& clan);
void move_invitations(Connection& database, const ClanKey& clan, const std::string& new_name);

}  // namespace gloam::sql
