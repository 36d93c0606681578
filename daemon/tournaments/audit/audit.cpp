#include "daemon/tournaments/audit/audit.hpp"

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/repair_label.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "daemon/tournaments/audit/checks/engines.hpp"
#include "daemon/tournaments/audit/checks/later_entries.hpp"
#include "daemon/tournaments/audit/checks/replays.hpp"
#include "daemon/tournaments/audit/checks/standings_check.hpp"

namespace gloam::daemon {
namespace {

/// Returns nothing if no entry gives the tournament's rules.
std::optional<TournamentState> state_of_chain(const Bundle& bundle, const Chain& chain,
                                              AuditReport& report) {
  TournamentState state;
  const protocol::LedgerEntry* rules = nullptr;
  for (const protocol::LedgerEntry& entry : chain.entries) {
    try {
      state.apply(entry);
      rules = entry.kind == "rules" ? &entry : rules;
    } catch (const std::runtime_error& error) {
      report.add({.check = "rules",
                  .entry = entry.index,
                  .game = entry.fields.number("game"),
                  .player = entry.fields.text("player"),
                  .file = "ledger.jsonl",
                  .what = "the tournament's rules refuse this " + in_quotes(entry.kind) +
                          " entry: " + error.what()});
    }
  }
  if (rules == nullptr) {
    report.add({.check = "rules",
                .file = "ledger.jsonl",
                .what = "it has no rules for the tournament " + in_quotes(bundle.tournament)});
    return std::nullopt;
  }
  if (rules->fields.text("text") != bundle.rules_text) {
    report.add({.check = "rules",
                .entry = rules->index,
                .file = "rules.toml",
                .what = "it is not the text of the rules that the ledger has"});
  }
  return state;
}

// Anybody can make a key, and then a bundle and an engine that agree with it.
void require_trusted_key(const AuditRequest& request, AuditReport& report) {
  for (const std::string& key : report.keys) {
    const auto known = request.known_keys.find(key);
    if (key == request.key || (request.key.empty() && known != request.known_keys.end())) {
      report.trusted_key = key;
      report.reason_for_trust = key == request.key ? "as --key insists" : known->second;
    }
  }
  if (report.trusted_key.empty() && request.key.empty() && report.trouble.empty()) {
    report.trouble =
        "it is not signed by a key that you trust, and anybody can make a key: get the server's "
        "fingerprint from somewhere other than this file, and give it with --key";
  }
}

}  // namespace

AuditReport audit_bundle(const Sandbox& sandbox, const Bundle& bundle,
                         const AuditRequest& request) {
  AuditReport report{.tournament = bundle.tournament,
                     .insisted_key = request.key,
                     .was_luck_asked_for = request.tests_luck};
  const Chain chain = check_chain(bundle, request, report);
  const std::optional<TournamentState> state = state_of_chain(bundle, chain, report);
  if (!state) {
    report.trouble = "without the rules, no game was checked";
    return report;
  }
  report.title = state->rules().title;
  report.ruleset = state->rules().rulesets.empty() ? "" : state->rules().rulesets.front();

  const std::vector<StartedGame> started_games = match_game_files(bundle, chain, *state, report);
  report.games = std::ssize(started_games);
  if (const auto engines = choose_audit_engines(sandbox, bundle, started_games, request, report)) {
    if (const auto verified = replay_games(sandbox, *engines, started_games, request, report)) {
      report.standings = compute_standings(*state, *verified);
    }
  } else if (started_games.empty()) {
    report.standings = compute_standings(*state, {});
  }
  check_standings(bundle, *state, chain.entries.back().index, report);
  if (request.ledger) {
    check_later_entries(chain, *request.ledger, report);
  }
  require_trusted_key(request, report);
  return report;
}

AuditReport audit_replay(const Sandbox& sandbox, std::string_view file, const AuditRequest& request,
                         const std::function<ChosenEngine(const protocol::Replay&)>& engine_for) {
  AuditReport report{
      .insisted_key = request.key, .games = 1, .was_luck_asked_for = request.tests_luck};
  protocol::ReplayFile decoded;
  try {
    decoded = protocol::decode_replay(file);
  } catch (const protocol::AlteredError& error) {
    report.add({.check = "game", .what = error.what()});
    return report;
  }
  const auto& [replay, signer] = decoded;
  const protocol::Setup& setup = replay.setup;
  report.ruleset = setup.ruleset;
  if (signer) {
    report.keys = {protocol::fingerprint(*signer)};
  }
  if (!request.key.empty() && report.keys != std::vector{request.key}) {
    report.add({.check = "key",
                .game = setup.id,
                .player = setup.player,
                .what = "the file is not signed by the key " + request.key});
  }
  const auto [engine, origin] = engine_for(replay);
  report.engines.push_back({describe_origin(origin, engine), engine.image->hash(),
                            engine.image->hash() == replay.engine_hash,
                            is_repair(engine) ? engine.hello.text("commit") : replay.source_commit,
                            setup.ruleset, engine.hello.text("packages")});
  Replayed replayed = replay_game(sandbox, engine, replay, request.tests_luck);
  if (replayed.objection.empty()) {
    replayed.objection = objection_to_proofs(decoded);
  }
  if (replayed.objection.empty()) {
    report.verified_games = 1;
    note_luck(replayed, setup.id, setup.player, report);
  } else if (replayed.has_engine_failed) {
    report.trouble = replayed.objection;
  } else {
    report.add(
        {.check = "replay", .game = setup.id, .player = setup.player, .what = replayed.objection});
  }
  require_trusted_key(request, report);
  return report;
}

}  // namespace gloam::daemon
