#include <catch2/catch.hpp>

#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "tests/support/fixtures/audits.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

/// Ada and bob have played games 1 and 2 to turn 6 and left, and the ledger is committed to that.
struct CommittedCup {
  CommittedCup() {
    create_tournament(server, cup_rules("cup", "shared_seed = true"));
    for (const char* const player : {"ada", "bob"}) {
      server.add_player(player);
      play_to(player, 3);
    }
    early_events = server.unfinished_log(1).size();
    play_to("ada", 6);
    play_to("bob", 6);
  }

  void play_to(const std::string& player, int turn) {
    Client client = play_in(server, player, "cup");
    wait_until_turn(turn == 3 ? begin_game(client) : client.await("Turn 3"), turn);
    client.type("\x03").await_exit();
    REQUIRE(eventually([&] {
      return database
          .run(
              "select from leases l left join committed_logs c using (game_id) "
              "where l.event_count is distinct from c.event_count")
          .empty();
    }));
  }

  Ran verify_file(const std::string& bytes) const {
    return server.gloam(
        {"verify", server.scratch().write("game.gloam", bytes), "--key", server.signing_key()});
  }

  daemon::Bundle bundle() const {
    return daemon::decode_bundle(server.ask({"tournament", "bundle", "cup"}).output);
  }

  Server server{{"--set", "ledger.round_seconds=1"}};
  sql::Connection database = server.database();
  std::size_t early_events = 0;
};

}  // namespace

TEST_CASE_METHOD(CommittedCup, "a game that is rewound in the database fails every check") {
  database.run("delete from log_chunks where game_id = 1 and first_event >= $1", {early_events});
  database.run("update leases set event_count = $1 where game_id = 1", {early_events});
  Client ada = play_in(server, "ada", "cup");
  wait_until_turn(ada.await("Turn 3"), 8);
  close_tournament(server, "cup");

  CHECK(server.game(1).at("verdict") == "rejected");
  CHECK(server.game(2).at("verdict") == "verified");
  for (const Ran& ran : {server.gloam({"verify", "--game", "1"}), server.gloam({"ledger", "check"}),
                         verify_file(server.ask({"replay", "1"}).output),
                         server.gloam({"audit", server.scratch() / "game.gloam", "--no-luck"}),
                         server.gloam({"audit", "--tournament", "cup", "--no-luck"})}) {
    CHECK(ran.status == 1);
    CHECK_THAT(ran.output, Contains("does not pass through") && !Contains("game 2"));
  }
  CHECK_THAT(faults_in(bundle()),
             Catch::StartsWith("rewind 0/1/ada/") && !Contains("\nre") && !Contains("standings"));
  CHECK(verify_file(server.ask({"replay", "2"}).output).status == 0);
}

TEST_CASE_METHOD(CommittedCup, "proofs cannot be left out of a file or a bundle unnoticed") {
  close_tournament(server, "cup");
  daemon::Bundle changed = bundle();
  REQUIRE(audit_of(changed).verdict() == "sound");
  const protocol::SigningKey key = sql::signing_key(database);
  const auto change = [&](std::int64_t id, const std::function<void(protocol::Replay&)>& edit) {
    protocol::Replay replay = protocol::decode_replay(changed.games.at(id)).replay;
    edit(replay);
    changed.games.at(id) = protocol::encode_replay(replay, key);
    return verify_file(changed.games.at(id));
  };

  CHECK(change(1, [](auto& replay) { replay.proofs->rounds.clear(); }).status == 1);
  CHECK_THAT(faults_in(changed), Contains("rewind 0/1/ada/games/1.gloam: the proof for round"));
  // With a result that is signed again to name no round, only the true ledger knows better.
  change(1, [&](protocol::Replay& replay) {
    protocol::LedgerEntry& result = replay.proofs->result.value();
    replay.proofs->last_round = 0;
    result.fields.erase("round");
    result.signature = key.sign(result.hash());
  });
  CHECK_THAT(faults_in(changed), Contains("proofs is not the ledger's"));

  const Ran stripped = change(1, [](auto& replay) { replay.proofs.reset(); });
  CHECK(stripped.status == 2);
  CHECK_THAT(stripped.errors, Contains("left out"));
  CHECK_THAT(faults_in(changed), Contains("rewind 0/1/ada/games/1.gloam: the proofs"));
  change(2, [](auto& replay) { replay.proofs.reset(); });
  CHECK(audit_of(changed).verdict() == "incomplete");
}

}  // namespace gloam::test
