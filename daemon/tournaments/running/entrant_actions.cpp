#include "daemon/tournaments/running/entrant_actions.hpp"

#include <algorithm>
#include <ctime>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/tournaments/clan_invitations.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {
namespace {

void check_clan_takes(sql::Connection& database, const Tournament& tournament,
                      const std::string& clan, const sql::Account& account) {
  const sql::ClanKey key{tournament.row.id, clan};
  const auto members =
      present_members(database, tournament_state_of(database, tournament.row.name, ""), clan);
  if (members.empty()) {
    if (sql::is_name_forbidden(database, clan)) {
      throw Refusal("the name " + in_quotes(clan) + " is not allowed here");
    }
    sql::remove_invitations(database, key);  // They were for an earlier clan of that name.
  } else if (const auto invited = sql::invited_to(database, key);
             !invited.empty() && std::ranges::count(invited, account.name) == 0) {
    throw Refusal("that clan is by invitation: ask its captain, " + members.front());
  }
}

}  // namespace

Tournament with_rules(sql::TournamentRow row) {
  Rules rules = parse_rules(row.rules_text, 0);
  return {std::move(row), std::move(rules)};
}

Tournament existing_tournament(sql::Connection& database, const std::string& name) {
  auto row = sql::find_tournament(database, printable(name));
  if (!row) {
    throw Refusal("there is no tournament " + in_quotes(name));
  }
  return with_rules(std::move(*row));
}

Standings standings_of(sql::Connection& database, const Tournament& tournament) {
  Standings standings = standings_from_json(sql::stored_standings(database, tournament.row));
  std::vector<std::string> names(standings.players.size());
  std::ranges::transform(standings.players, names.begin(), &Placing::player);
  const auto present = sql::present_names(database, names);
  const auto update = [&](std::string& name) {
    name = present.contains(name) ? present.at(name) : name;
  };
  std::ranges::for_each(standings.players, update, &Placing::player);
  std::ranges::for_each(standings.trophies, update, &TrophyHolder::player);
  for (ClanPlacing& clan : standings.clans) {
    std::ranges::for_each(clan.members, update);
  }
  return standings;
}

std::string entrant_name(sql::Connection& database, const TournamentState& state,
                         const sql::Account& account) {
  std::vector<std::string> names = sql::former_names_of(database, account);
  names.insert(names.begin(), account.name);
  for (const std::string& name : names) {
    if (const auto found = state.entrants().find(lower_case(name));
        found != state.entrants().end()) {
      return found->second.name;
    }
  }
  for (const auto* const listed : {&state.rules().commentators, &state.rules().invited}) {
    const auto found = std::ranges::find_first_of(names, *listed, {}, lower_case, lower_case);
    if (found != names.end()) {
      return *found;
    }
  }
  return account.name;
}

std::vector<std::string> present_members(sql::Connection& database, const TournamentState& state,
                                         const std::string& clan) {
  std::vector<std::string> members = state.members_of(clan);
  for (const auto& [former, present] : sql::present_names(database, members)) {
    std::ranges::replace(members, former, present);
  }
  return members;
}

Participation participation_of(sql::Connection& database, const Tournament& tournament,
                               const sql::Account& account) {
  TournamentState state = tournament_state_of(database, tournament.row.name, account.name);
  Participation participation{
      .name = entrant_name(database, state, account),
      .invitations = sql::invitations_of(database, tournament.row, account)};
  if (participation.name != account.name) {
    state = tournament_state_of(database, tournament.row.name, participation.name);
  }
  if (const auto found = state.entrants().find(lower_case(participation.name));
      found != state.entrants().end()) {
    participation.entrant = found->second;
    participation.clan_members = present_members(database, state, found->second.clan);
  }
  for (const auto& [id, attempt] : state.attempts()) {
    ++participation.attempts_used;
    if (attempt.result_index == 0) {
      participation.unfinished_modes.insert(attempt.mode);
    }
  }
  const Rules& rules = tournament.rules;
  participation.is_outside_standings =
      !participation.entrant && tournament.row.organiser == sql::challenge_organiser &&
      rules.least_account_days != 0 &&
      sql::creation_time_of(database, account) + rules.least_account_days * seconds_in_a_day >
          std::max<std::int64_t>(rules.start, std::time(nullptr));
  return participation;
}

std::string join_tournament(sql::Connection& database, const sql::Account& account,
                            const std::string& name, const Joining& joining) {
  // There is a limit because each joining stays in the ledger for ever.
  constexpr std::int64_t most_joinings = 10;
  if (const auto current = sql::reread_account(database, account);
      current.is_deleted || !current.ban_reason.empty()) {
    throw Refusal("your account can no longer play");
  }
  sql::Transaction transaction(database);
  const Tournament tournament = locked_tournament(database, name);
  const Participation participation = participation_of(database, tournament, account);
  if (participation.is_outside_standings) {
    throw Refusal("your account is too new to join " + tournament.row.name +
                  ", but once it has begun you can play outside its standings");
  }
  const std::optional<Entrant>& before = participation.entrant;
  const Entrant old = before.value_or(Entrant());
  const std::string word(trimmed(joining.word.value_or(old.word)));
  const std::string clan(trimmed(joining.clan.value_or(old.clan)));
  if (before && word == old.word && clan == old.clan && old.disqualification.empty()) {
    return "You are in " + tournament.row.name + " already.";
  }
  if (printable(word + clan) != word + clan) {
    throw Refusal("a word or a clan's name can have plain ASCII alone");
  }
  if (sql::count_joinings(database, tournament.row, account) >= most_joinings) {
    throw Refusal("you have changed your word or clan too often in this tournament");
  }
  if (!before && sql::has_ruled_in(database, tournament.row, account)) {
    throw Refusal("you have ruled against an entrant of " + tournament.row.name +
                  ", so you cannot become their rival");
  }
  if (!clan.empty() && lower_case(clan) != lower_case(old.clan)) {
    check_clan_takes(database, tournament, clan, account);
  }
  // The ledger forgets nothing, so it gets only what the audit needs.
  protocol::Fields fields{{"player", participation.name}};
  if (!before && tournament.rules.least_account_days != 0) {
    fields.set("account_created", sql::creation_time_of(database, account));
  }
  for (const auto& [field, text] : {std::pair("word", word), {"clan", clan}}) {
    if (!text.empty()) {
      fields.set(field, text);
    }
  }
  record_entry(database, tournament.row.name, "join", fields);
  transaction.commit();
  return "You are in " + tournament.row.name + (clan.empty() ? "" : ", for the clan " + clan) +
         (word.empty() ? "" : ", with the word " + in_quotes(word)) + '.';
}

}  // namespace gloam::daemon
