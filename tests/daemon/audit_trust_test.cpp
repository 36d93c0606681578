#include <catch2/catch.hpp>

#include "game/protocol/ledger/game_entries.hpp"
#include "tests/support/fixtures/audits.hpp"
#include "tests/support/fixtures/basics.hpp"

namespace gloam::test {

using Catch::Contains;
using ops::StagedTournament;

TEST_CASE("the audit names another engine") {
  StagedTournament cup = closed_cup();
  const daemon::Engine real = cup.engine;
  const std::string hash = real.image->hash();
  const daemon::Sandbox sandbox;
  SECTION("under the old name") {
    daemon::Bundle bundle = cup.bundle();
    bundle.engines.at(hash).program = contents_of(stand_in_engine());
    const daemon::AuditReport report = audit_of(bundle);
    CHECK_THAT(faults_of(report),
               Contains("engine 0/0//engines/" + hash + ": it is another program"));
    CHECK(report.verified_games == 0);
  }
  SECTION("of the same ruleset, under its own name") {
    cup.engine = daemon::Engine::load(sandbox, std::string(real.image->program()) + "rebuilt");
    const daemon::AuditReport report = audit_of(cup.bundle());
    CHECK_THAT(faults_of(report),
               Contains("engine 0/1/ada/games/1.gloam: the bundle lacks the engine " + hash));
    CHECK(report.engines.empty());
  }
  SECTION("with the games signed again to name it") {
    cup.engine = daemon::Engine::load(sandbox, contents_of(stand_in_engine()));
    for (auto& [id, game] : cup.games) {
      game.engine_hash = cup.engine.image->hash();
    }
    CHECK_THAT(faults_in(cup),
               Contains(cup.engine.image->hash() + ": it has ruleset 0123456789abcdef"));
    CHECK_THROWS_WITH(audit_of(cup.bundle(), {.engine = {{cup.engine, "mine"}}}),
                      Contains("mine has ruleset 0123456789abcdef"));
  }
}

TEST_CASE("an engine for another machine leaves the audit to a rebuilt one") {
  const StagedTournament cup = closed_cup();
  daemon::Bundle bundle = cup.bundle();
  bundle.engines.begin()->second.architecture = "vax";
  const daemon::AuditReport unfinished = audit_of(bundle);
  CHECK(unfinished.verdict() == "incomplete");
  CHECK_THAT(unfinished.trouble, Contains("--engine"));

  const auto rebuilt =
      daemon::Engine::load(daemon::Sandbox(), contents_of(real_engine()) + "rebuilt");
  const daemon::AuditReport report = audit_of(bundle, {.engine = {{rebuilt, "mine"}}});
  CHECK(report.verdict() == "sound");
  CHECK_THAT(daemon::report_text(report), Contains("From mine: another build"));
}

TEST_CASE("the audit names a stranger's signing key") {
  StagedTournament cup = closed_cup();
  const std::string real_key = cup_key(cup);
  daemon::Bundle bundle = cup.bundle();
  const protocol::SigningKey stranger(protocol::random_bytes32());
  SECTION("on a game") {
    bundle.games.at(2) = protocol::encode_replay(cup.games.at(2), stranger);
    bundle.games.at(3) = protocol::encode_replay(cup.games.at(3));
    CHECK_THAT(faults_in(bundle),
               Contains("key 0/2/bob/games/2.gloam: the file is signed by the key " +
                        protocol::fingerprint(stranger.public_key())) &&
                   Contains("key 0/3/cy/games/3.gloam: the file is not signed"));
  }
  SECTION("on the seal") {
    bundle.seal = stranger.sign(
        daemon::sealed_statement("cup", cup.ledger().front().hash(), cup.ledger().back().hash()));
    CHECK_THAT(faults_in(bundle),
               Catch::StartsWith("key 0/0//manifest.json: the seal is by the key"));
    protocol::LedgerEntry change{.index = 15,
                                 .kind = "key",
                                 .fields = {{"next_key", protocol::to_hex(stranger.public_key())}},
                                 .signature = {stranger.public_key()}};
    change.signature = stranger.sign(change.hash());
    bundle.later_keys = protocol::entry_as_json(change);
    CHECK_THAT(faults_in(bundle),
               Catch::StartsWith("chain 15/0//later-keys.jsonl: it is not a change of key"));
  }
  SECTION("on everything") {
    cup.keys = {stranger};
    const daemon::AuditReport untrusted = daemon::audit_bundle(
        daemon::Sandbox(), cup.bundle(), {.known_keys = {{real_key, ""}}, .tests_luck = false});
    CHECK(untrusted.verdict() == "incomplete");
    CHECK_THAT(untrusted.trouble, Contains("anybody can make a key"));
    CHECK(faults_of(audit_of(cup.bundle(), {.key = real_key})) ==
          "key 0/0//ledger.jsonl: neither the ledger nor the seal is signed by the key " +
              real_key + '\n');
  }
}

TEST_CASE("any key of a rotated ledger vouches for its bundle") {
  StagedTournament cup = open_cup();
  add_bot_game(cup, "ada", "ada");
  cup.rotate_key();
  cup.close();
  cup.rotate_key();
  cup.rotate_key();
  for (const protocol::SigningKey& key : cup.keys) {
    const daemon::AuditReport report =
        audit_of(cup.bundle(), {.key = protocol::fingerprint(key.public_key())});
    CHECK(faults_of(report).empty());
    CHECK(report.keys.size() == 4);
  }
}

TEST_CASE("the audit names a claim that the server made up for a game that it ended") {
  StagedTournament cup = open_cup();
  cup.add_game(
      daemon::Sandbox(), cup.next_setup("ada", protocol::random_seed()),
      {protocol::key_event(protocol::Key::enter), {.kind = protocol::EventKind::forced_end}});
  protocol::Replay& game = cup.games.at(1);
  game.result = {
      {"outcome", "ended"}, {"score", "0"}, {"turns", "0"}, {"keys", "0"}, {"depth", "0"}};
  cup.entries.pop_back();
  cup.enter("result", protocol::result_entry_fields(1, "ada", game.result, game.log));
  cup.enter("verdict", {{"game", "1"}, {"player", "ada"}, {"verdict", "rejected"}});
  cup.close();
  CHECK_THAT(faults_in(cup),
             Catch::StartsWith("replay 8/1/ada/games/1.gloam: the server ended this game itself"));
}

}  // namespace gloam::test
