#include "sql/store/tournaments/clan_invitations.hpp"

namespace gloam::sql {

std::vector<std::string> invited_to(Connection& database, const ClanKey& clan) {
  std::vector<std::string> names;
  for (const Row& row : database.run(R"(
         select name from clan_invitations join accounts on id = account_id
         where tournament_id = $1 and clan = lower($2) order by lower(name))",
                                     {clan.tournament_id, clan.clan})) {
    names.push_back(row.text("name"));
  }
  return names;
}

std::vector<std::string> invitations_of(Connection& database, const TournamentRow& tournament,
                                        const Account& account) {
  std::vector<std::string> clans;
  for (const Row& row : database.run("select clan from clan_invitations where tournament_id = $1 "
                                     "and account_id = $2 order by 1",
                                     {tournament.id, account.id})) {
    clans.push_back(row.text("clan"));
  }
  return clans;
}

void add_invitation(Connection& database, const ClanKey& clan, const Account& account) {
  database.run("insert into clan_invitations values ($1, lower($2), $3) on conflict do nothing",
               {clan.tournament_id, clan.clan, account.id});
}

void remove_invitation(Connection& database, const ClanKey& clan, const Account& account) {
  database.run(
      "delete from clan_invitations where (tournament_id, clan, account_id) = ($1, lower($2), $3)",
      {clan.tournament_id, clan.clan, account.id});
}

void remove_invitations(Connection& database, const ClanKey& clan) {
  database.run("delete from clan_invitations where (tournament_id, clan) = ($1, lower($2))",
               {clan.tournament_id, clan.clan});
}

void move_invitations(Connection& database, const ClanKey& clan, const std::string& new_name) {
  database.run(R"(delete from clan_invitations
                  where (tournament_id, clan) = ($1, lower($3)) and lower($2) <> lower($3))",
               {clan.tournament_id, clan.clan, new_name});
  database.run(
      "update clan_invitations set clan = lower($3) where (tournament_id, clan) = ($1, lower($2))",
      {clan.tournament_id, clan.clan, new_name});
}

}  // namespace gloam::sql
