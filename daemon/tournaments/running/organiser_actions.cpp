#include "daemon/tournaments/running/organiser_actions.hpp"

#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "daemon/tournaments/running/possible_deeds.hpp"
#include "game/protocol/wire/messages.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/engines/offered_games.hpp"
#include "sql/store/games/retirements.hpp"
#include "sql/store/guests/guest_games.hpp"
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

/// Returns the hello of the engine that is to run the mode. An empty ruleset means the current one.
protocol::Fields hello_for(sql::Connection& database, EngineArchive& archive, const Engine& newest,
                           const std::string& mode, const std::string& ruleset) {
  std::vector<std::string> modes = newest.modes();
  std::ranges::move(newest.party_modes(), std::back_inserter(modes));
  for (sql::OfferedGame& game : sql::offered_games(database)) {
    if (protocol::lists(game.hello.text("modes"), mode) &&
        (ruleset.empty() || ruleset == game.hello.text("ruleset"))) {
      return std::move(game.hello);
    }
    std::ranges::move(protocol::split_words(game.hello.text("modes")), std::back_inserter(modes));
  }
  if (ruleset.empty() && !mode.empty() && std::ranges::count(modes, mode) == 0) {
    throw UnfitRule(
        "mode",
        sql::find_guest_game(database, mode)
            ? mode + " is not recorded here, and a tournament takes only games that can be verified"
            : fmt::format("there is no mode {}; the modes are: {}", in_quotes(mode),
                          joined(modes, ", ")));
  }
  const auto engine = ruleset.empty() ? newest : archive.find(database, ruleset);
  if (!engine) {
    throw UnfitRule("ruleset", "this server has no engine of ruleset " + in_quotes(ruleset));
  }
  return engine->hello;
}

void check_engine_fits(const Engine& engine, const std::string& mode, const Rules& rules) {
  if (!engine.is_ranked(mode)) {
    throw UnfitRule(
        "mode", "the mode " + in_quotes(mode) + " is never ranked, so it cannot be a tournament's");
  }
  // Clans that cannot change keep each player in one party, so that nobody gets more attempts.
  if (const int size = engine.party_size_of(mode);
      size > 1 && (!rules.clans || rules.clans->size != size || rules.clans->freeze > rules.start ||
                   rules.blitz)) {
    throw UnfitRule("mode", fmt::format("{} is played by whole clans, so it needs clans of size {} "
                                        "that freeze by the start, and no blitz",
                                        mode, size));
  }
  if (rules.blitz && !protocol::lists(engine.hello.text("events"), "time_out")) {
    throw UnfitRule("blitz",
                    "ruleset " + engine.ruleset() + " has no time-outs, which blitz needs");
  }
  if (rules.shares_seed && engine.is_guest()) {
    throw UnfitRule("shared_seed",
                    mode + " makes its dungeon and its dice from one seed, so it cannot share one");
  }
}

/// Gives each mode a ruleset, and checks what is new since `old`, which is empty for a new
/// tournament.
void fit_rules_to_engines(sql::Connection& database, EngineArchive& archive, const Engine& newest,
                          const Rules& old, Rules& rules) {
  rules.modes.resize(std::max<std::size_t>(1, rules.modes.size()));
  rules.rulesets.resize(rules.modes.size());
  std::map<std::string, protocol::Fields> hellos;
  for (std::size_t index = 0; index < rules.modes.size(); ++index) {
    std::string& mode = rules.modes[index];
    std::string& ruleset = rules.rulesets[index];
    const Engine engine{.hello = hello_for(database, archive, newest, mode,
                                           ruleset.empty() ? old.ruleset_of(mode) : ruleset)};
    ruleset = engine.ruleset();
    try {
      mode = engine.party_size_of(mode) > 1 ? mode : engine.choose_mode(mode);
    } catch (const Refusal& refusal) {
      throw UnfitRule("mode", refusal.what());
    }
    if (ruleset != old.ruleset_of(mode) && sql::is_retired(database, ruleset)) {
      throw UnfitRule("ruleset", "ruleset " + ruleset + " is retired from ranking");
    }
    check_engine_fits(engine, mode, rules);
    hellos[mode] = engine.hello;
  }
  // A trophy that has been announced cannot change, so it must not block an amendment.
  Rules added = rules;
  for (Trophy& trophy : added.trophies) {
    if (rules.modes == old.modes && std::ranges::count(old.trophies, trophy) > 0) {
      trophy.deed = {};
    }
  }
  check_deeds_are_possible(added, hellos);
}

// Whoever registered a commentator's misspelt name would see every screen.
void check_commentators(sql::Connection& database, const Rules& rules) {
  for (const std::string& name : rules.commentators) {
    if (!sql::find_account_by_any_name(database, name)) {
      throw UnfitRule("commentators",
                      "the commentator " + in_quotes(name) + " has no account here");
    }
  }
}

std::string schedule_of(const Rules& rules) {
  return fmt::format("{} from {} to {}, under ruleset {}.", joined(rules.modes, ", "),
                     moment_text(rules.start), moment_text(rules.end),
                     joined(rules.rulesets, ", "));
}

}  // namespace

Organiser Organiser::of(sql::Connection& database, const sql::Account& account) {
  const sql::Account current = sql::reread_account(database, account);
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
  fit_rules_to_engines(database, archive, newest, {}, rules);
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
  if (rules.modes.empty()) {
    rules.modes = old.modes;
  }
  fit_rules_to_engines(database, archive, archive.refresh(database).engine, old, rules);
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

Tournament tournament_run_by(sql::Connection& database, const Organiser& organiser,
                             const std::string& name) {
  Tournament tournament = locked_tournament(database, name);
  if (!organiser.may_manage_all && tournament.row.organiser != organiser.name) {
    throw Refusal(tournament.row.name + " is run by " + tournament.row.organiser + ", not by you");
  }
  return tournament;
}

}  // namespace gloam::daemon
