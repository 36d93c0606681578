#include "daemon/tournaments/running/organiser_actions.hpp"

#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "game/protocol/wire/messages.hpp"
#include "sql/store/games/retirements.hpp"
#include "sql/store/nodes/notices.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {
namespace {

sql::TournamentTerms terms_of(const Rules& rules) {
  return {.name = rules.name,
          .rules_text = rules_text(rules),
          .starts_at = rules.start,
          .ends_at = rules.end,
          .commentators = rules.commentators,
          .screen_delay_seconds = rules.screen_delay};
}

void fit_rules_to_engine(sql::Connection& database, EngineArchive& archive, Rules& rules) {
  const auto engine = archive.find(database, rules.ruleset);
  if (!engine) {
    throw UnfitRule("ruleset", "this server has no engine of ruleset " + in_quotes(rules.ruleset));
  }
  try {
    rules.mode = engine->choose_mode(rules.mode);
  } catch (const Refusal& refusal) {
    throw UnfitRule("mode", refusal.what());
  }
  if (!engine->is_ranked(rules.mode)) {
    throw UnfitRule("mode", "the mode " + in_quotes(rules.mode) +
                                " is never ranked, so it cannot be a tournament's");
  }
  if (rules.blitz && !protocol::lists(engine->hello.text("events"), "time_out")) {
    throw UnfitRule("blitz", "ruleset " + rules.ruleset + " has no time-outs, which blitz needs");
  }
}

void refuse_retired_ruleset(sql::Connection& database, const Rules& rules) {
  if (sql::is_retired(database, rules.ruleset)) {
    throw UnfitRule("ruleset", "ruleset " + rules.ruleset + " is retired from ranking");
  }
}

// Whoever registered a commentator's misspelt name would see every screen.
void check_commentators(sql::Connection& database, const Rules& rules) {
  for (const std::string& name : rules.commentators) {
    if (!sql::find_account(database, name)) {
      throw UnfitRule("commentators",
                      "the commentator " + in_quotes(name) + " has no account here");
    }
  }
}

Tournament tournament_run_by(sql::Connection& database, const Organiser& organiser,
                             const std::string& name) {
  Tournament tournament = locked_tournament(database, name);
  if (!organiser.may_manage_all && tournament.row.organiser != organiser.name) {
    throw Refusal(tournament.row.name + " is run by " + tournament.row.organiser + ", not by you");
  }
  return tournament;
}

std::string schedule_of(const Rules& rules) {
  return fmt::format("{} from {} to {}, under ruleset {}.", rules.mode, moment_text(rules.start),
                     moment_text(rules.end), rules.ruleset);
}

}  // namespace

Organiser Organiser::of(sql::Connection& database, const sql::Account& account) {
  const sql::Account current = sql::find_account(database, account.name).value();
  if (current.is_deleted || !current.ban_reason.empty() ||
      !(current.is_organiser || current.is_admin)) {
    throw Refusal("that needs the organiser role, which an admin can give you");
  }
  return {current.name, current.is_admin};
}

std::string create_tournament(sql::Connection& database, EngineArchive& archive,
                              const Engine& newest, const Organiser& organiser, Rules rules) {
  if (organiser.name != sql::challenge_organiser &&
      (rules.name.starts_with("daily-2") || rules.name.starts_with("weekly-2"))) {
    throw UnfitRule("name",
                    "names such as " + rules.name + " are kept for the server's challenges");
  }
  rules.ruleset = rules.ruleset.empty() ? newest.ruleset() : rules.ruleset;
  refuse_retired_ruleset(database, rules);
  fit_rules_to_engine(database, archive, rules);
  check_commentators(database, rules);
  const sql::TournamentTerms terms = terms_of(rules);
  protocol::Fields fields{{"text", terms.rules_text}, {"actor", organiser.name}};
  std::optional<sql::SharedSecret> shared;
  if (rules.shares_seed) {
    const protocol::Bytes32 secret = protocol::random_bytes32();
    shared = {secret, commit_to_secret(secret)};
    fields.set("secret_commitment", shared->commitment);
  }

  sql::Transaction transaction(database);
  if (!sql::add_tournament(database, terms, organiser.name, shared)) {
    throw UnfitRule("name", "there is a tournament " + rules.name +
                                " already; amend it, or choose another name");
  }
  record_entry(database, rules.name, "rules", fields);
  renew_standings(database, existing_tournament(database, rules.name).row);
  transaction.commit();
  return "Created " + rules.name + ": " + schedule_of(rules);
}

std::string amend_tournament(sql::Connection& database, EngineArchive& archive,
                             const Organiser& organiser, Rules rules) {
  const Rules old = existing_tournament(database, rules.name).rules;
  rules.ruleset = rules.ruleset.empty() ? old.ruleset : rules.ruleset;
  rules.mode = rules.mode.empty() ? old.mode : rules.mode;
  if (rules.ruleset != old.ruleset) {
    refuse_retired_ruleset(database, rules);
  }
  fit_rules_to_engine(database, archive, rules);
  check_commentators(database, rules);

  sql::Transaction transaction(database);
  const Tournament tournament = tournament_run_by(database, organiser, rules.name);
  if (tournament.rules == rules) {
    return "Those are the rules of " + rules.name + " already.";
  }
  const sql::TournamentTerms terms = terms_of(rules);
  sql::save_terms(database, terms);
  record_entry(database, rules.name, "rules",
               {{"text", terms.rules_text}, {"actor", organiser.name}});
  transaction.commit();
  return "Amended " + rules.name + ": " + schedule_of(rules);
}

std::string close_tournament(sql::Connection& database, const Organiser& organiser,
                             const std::string& name) {
  sql::Transaction transaction(database);
  const sql::TournamentRow tournament = tournament_run_by(database, organiser, name).row;
  if (tournament.phase == "closed") {
    throw Refusal(tournament.name + " has closed already");
  }
  if (tournament.phase != "closing") {
    sql::mark_tournament_step(database, tournament, sql::TournamentStep::stopped);
    record_entry(database, tournament.name, "close", {{"actor", organiser.name}});
  }
  transaction.commit();
  return "Play in " + tournament.name +
         " is over. It closes once its games are ended and verified.";
}

std::string disqualify(sql::Connection& database, const Organiser& organiser,
                       const std::string& name, const std::string& player,
                       const std::string& reason) {
  constexpr std::size_t most_reason_bytes = 200;
  const std::string words(trimmed(reason));
  if (words.empty() || words.size() > most_reason_bytes || printable(words) != words) {
    throw Refusal(
        "a disqualification is public, and needs a reason of up to 200 characters of plain ASCII");
  }
  const auto account = sql::find_account(database, printable(player));
  if (!account) {
    throw Refusal("there is no player " + in_quotes(player));
  }
  sql::Transaction transaction(database);
  const sql::TournamentRow tournament = tournament_run_by(database, organiser, name).row;
  record_entry(database, tournament.name, "disqualify",
               {{"player", account->name}, {"actor", organiser.name}, {"reason", words}});
  renew_standings(database, tournament);
  sql::send_notice(database, {sql::Notice::Kind::message, account->name,
                              "You are disqualified from " + tournament.name + ": " + words});
  transaction.commit();
  return "Disqualified " + account->name + " from " + tournament.name + '.';
}

}  // namespace gloam::daemon
