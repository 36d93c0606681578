#include "daemon/tournaments/running/entrant_actions.hpp"

#include <algorithm>
#include <ctime>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {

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
  return standings_from_json(sql::stored_standings(database, tournament.row));
}

Participation participation_of(sql::Connection& database, const Tournament& tournament,
                               const sql::Account& account) {
  const TournamentState state = tournament_state_of(database, tournament.row.name, account.name);
  Participation participation;
  if (const auto found = state.entrants().find(lower_case(account.name));
      found != state.entrants().end()) {
    participation.entrant = found->second;
  }
  for (const auto& [id, attempt] : state.attempts()) {
    ++participation.attempts_used;
    participation.has_unfinished_game = attempt.result_index == 0;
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
  if (const auto current = sql::find_account(database, account.name);
      current->is_deleted || !current->ban_reason.empty()) {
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
  record_entry(database, tournament.row.name, "join",
               {{"player", account.name},
                {"account_created", std::to_string(sql::creation_time_of(database, account))},
                {"word", word},
                {"clan", clan}});
  transaction.commit();
  return "You are in " + tournament.row.name + (clan.empty() ? "" : ", for the clan " + clan) +
         (word.empty() ? "" : ", with the word " + in_quotes(word)) + '.';
}

}  // namespace gloam::daemon
