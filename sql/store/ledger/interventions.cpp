#include "sql/store/ledger/interventions.hpp"

#include <set>

#include "game/protocol/wire/messages.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/ledger/ledger.hpp"

namespace gloam::sql {

namespace {

/// Returns the tournaments' names, separated by spaces.
std::string tournaments_touched(Connection& database, std::string_view player) {
  return database
      .run(R"sql(
    select string_agg(name, ' ' order by name) as names from tournaments t
    where closed_at is null
      and case when $1 = '' then phase_of(t) = 'running'
               else exists (
                      select from unnest(coalesce(
                        (select names_of(id) from accounts where lower(name collate "C") = lower($1 collate "C")),
                        array[lower($1)])) as known
                      where exists (select from ledger where tournament = t.name and kind = 'join'
                                      and lower(fields ->> 'player') = known)
                         or strpos(lower(substring(rules_text from '(?n)^invited = .*')),
                                   '"' || known || '"') > 0)
                 end)sql",
           {std::string(player)})
      .front()
      .text("names");
}

/// Returns the players whom the ledger shows as banned, and "" if it has a ban of addresses.
std::set<std::string> bans_entered_for(Connection& database, const std::string& tournament) {
  std::set<std::string> banned;
  for (const Row& row : database.run(R"(
         select kind, fields ->> 'player' as player from ledger
         where index >= (select min(index) from ledger where tournament = $1)
           and kind in ('ban', 'unban', 'address_ban')
           and $1 = any (string_to_array(fields ->> 'tournaments', ' '))
         order by index)",
                                     {tournament})) {
    if (row.text("kind") == "unban") {
      banned.erase(row.text("player"));
    } else {
      banned.insert(row.text("kind") == "ban" ? row.text("player") : "");
    }
  }
  return banned;
}

}  // namespace

// The field is not `tournament`, because such entries are no part of a tournament's course, and
// its rules refuse what they do not know.
void record_intervention(Connection& database, const std::string& kind, protocol::Fields fields,
                         LedgerPolicy entered) {
  const std::string touched = tournaments_touched(database, fields.text("player"));
  if (!touched.empty()) {
    fields.set("tournaments", touched);
  }
  if (!touched.empty() || entered == LedgerPolicy::always) {
    append_entry(database, kind, fields);
  }
}

void record_standing_bans(Connection& database, const std::string& tournament) {
  const std::set<std::string> entered = bans_entered_for(database, tournament);
  std::vector<std::string> players;
  for (const auto& [player, reason] : account_bans(database)) {
    if (!entered.contains(player) &&
        protocol::lists(tournaments_touched(database, player), tournament)) {
      players.push_back(player);
    }
  }
  protocol::Fields fields{{"actor", "(an earlier order)"}, {"tournaments", tournament}};
  if (!entered.contains("") && !address_bans(database).empty()) {
    append_entry(database, "address_ban", fields);
  }
  for (const std::string& player : players) {
    fields.set("player", player);
    append_entry(database, "ban", fields);
  }
}

}  // namespace gloam::sql
