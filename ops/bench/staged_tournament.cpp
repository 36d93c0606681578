#include "ops/bench/staged_tournament.hpp"

#include <ctime>

#include "daemon/verifier/chronicle.hpp"
#include "daemon/verifier/verify.hpp"
#include "game/protocol/ledger/game_entries.hpp"
#include "game/protocol/replay/play_time.hpp"

namespace gloam::ops {

StagedTournament::StagedTournament(daemon::Engine its_engine, daemon::Rules its_rules)
    : engine(std::move(its_engine)), rules(std::move(its_rules)) {
  constexpr std::int64_t day = 86'400;
  rules.start = std::time(nullptr);
  rules.end = rules.start + day;
  rules.ruleset = engine.ruleset();
  protocol::Fields fields{{"text", daemon::rules_text(rules)}, {"actor", "operator"}};
  if (rules.shares_seed) {
    fields.set("secret_commitment", daemon::commit_to_secret(secret));
  }
  enter("rules", fields);
}

void StagedTournament::enter(const std::string& kind, protocol::Fields fields) {
  if (kind != "key") {
    fields.set("tournament", rules.name);
  }
  const std::int64_t time = kind == "open"    ? rules.start
                            : entries.empty() ? rules.start - 1
                                              : entries.back().time;
  entries.push_back({.time = time, .kind = kind, .fields = std::move(fields)});
}

void StagedTournament::open() {
  protocol::Fields fields;
  if (rules.shares_seed) {
    fields.set("world_commitment", protocol::commit_to(next_setup("", {})).world);
  }
  enter("open", fields);
}

protocol::Setup StagedTournament::next_setup(const std::string& player, protocol::Seed seed) const {
  if (rules.shares_seed) {
    seed.world = annals().world_key(secret);
  }
  return {.id = std::ssize(games) + 1,
          .player = player,
          .mode = rules.mode,
          .ruleset = rules.ruleset,
          .seed = seed};
}

void StagedTournament::add_game(const daemon::Sandbox& sandbox, const protocol::Setup& setup,
                                protocol::Log log) {
  protocol::Replay replay{.setup = setup,
                          .commitments = protocol::commit_to(setup),
                          .ranked = true,
                          .engine_hash = engine.image->hash(),
                          .source_commit = engine.hello.text("commit"),
                          .log = std::move(log)};
  auto chronicle = daemon::Chronicle::of_milestones_alone();
  const daemon::Verdict verdict = daemon::verify(sandbox, engine, replay, &chronicle);
  if (!verdict.ending) {
    throw std::runtime_error("a staged game does not end: " + verdict.objection);
  }
  replay.result = verdict.ending->result;
  enter("start", protocol::start_entry_fields(setup));
  enter("result", protocol::result_entry_fields(setup.id, setup.player, replay.result, replay.log));
  verified[setup.id] = {replay.result,
                        protocol::seconds_played(replay.log, replay.result.number("keys")),
                        chronicle.story().milestones};
  games[setup.id] = std::move(replay);
}

void StagedTournament::close() {
  enter("close", {{"actor", "operator"}});
  enter("reveal", rules.shares_seed ? protocol::Fields{{"secret", protocol::to_hex(secret)}}
                                    : protocol::Fields());
  enter_standings();
}

void StagedTournament::enter_standings() {
  standings = daemon::standings_json(daemon::compute_standings(annals(), verified));
  enter("standings", {{"hash", protocol::to_hex(protocol::digest(standings))}});
}

void StagedTournament::rotate_key() {
  keys.emplace_back(protocol::random_bytes32());
  enter("key", {{"next_key", protocol::to_hex(keys.back().public_key())}});
}

daemon::Annals StagedTournament::annals() const {
  daemon::Annals annals;
  for (const protocol::LedgerEntry& entry : ledger()) {
    if (entry.fields.text("tournament") == rules.name) {
      annals.apply(entry);
    }
  }
  return annals;
}

std::vector<protocol::LedgerEntry> StagedTournament::ledger() const {
  std::vector<protocol::LedgerEntry> chain = entries;
  auto key = keys.begin();
  std::int64_t index = 0;
  protocol::Bytes32 previous{};
  for (protocol::LedgerEntry& entry : chain) {
    entry.index = ++index;
    entry.previous = previous;
    entry.signature.public_key = key->public_key();
    previous = entry.hash();
    entry.signature = key->sign(previous);
    key += entry.kind == "key" ? 1 : 0;
  }
  return chain;
}

daemon::Bundle StagedTournament::bundle() const {
  daemon::Bundle bundle{
      .tournament = rules.name, .rules_text = daemon::rules_text(rules), .standings = standings};
  std::vector<protocol::LedgerEntry> chain = ledger();
  for (; chain.back().kind == "key"; chain.pop_back()) {
    bundle.later_keys.insert(0, protocol::entry_as_json(chain.back()) + '\n');
  }
  for (const protocol::LedgerEntry& entry : chain) {
    bundle.ledger += protocol::entry_as_json(entry) + '\n';
  }
  for (const auto& [id, replay] : games) {
    bundle.games[id] = protocol::encode_replay(replay, keys.back());
  }
  bundle.engines[engine.image->hash()] = {daemon::machine_architecture(),
                                          engine.hello.text("commit"),
                                          std::string(engine.image->program())};
  bundle.seal = keys.back().sign(
      daemon::sealed_statement(rules.name, chain.front().hash(), chain.back().hash()));
  return bundle;
}

}  // namespace gloam::ops
