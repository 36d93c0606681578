#include "sql/store/ledger/log_commitments.hpp"

#include <catch2/catch.hpp>

#include <algorithm>
#include <map>

#include "sql/store/checks/ledger_comparison.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {
namespace {

using Catch::Contains;

struct CommittedHistory : History {
  std::int64_t start(const std::string& player) {
    return begin(
        player,
        {.player = player, .mode = "sprint", .seed = protocol::seed_that_promises_proofs()});
  }

  protocol::Log log_of(std::int64_t game) {
    return protocol::decode_events(read_unfinished_log(database, game));
  }

  void press(std::int64_t game, char key = 's') {
    const Append append{
        {game, 0},
        static_cast<std::uint32_t>(log_of(game).size()),
        1,
        protocol::encode_events(protocol::Log{protocol::key_event(protocol::key_of(key))})};
    REQUIRE(append_events(database, {&append, 1}).size() == 1);
  }

  /// Plays rounds in which only this game moves.
  void play_rounds(std::int64_t game, int rounds) {
    for (int round = 0; round < rounds; ++round) {
      press(game);
      REQUIRE(commit_to_logs(database));
    }
  }

  /// Rewinds the game as an operator who knows the tables would.
  void rewind(std::int64_t game, int events) {
    database.run("delete from log_chunks where game_id = $1 and first_event >= $2", {game, events});
    database.run("update leases set event_count = $2 where game_id = $1", {game, events});
  }

  /// Ends the game, and gives its replay file as a stranger reads it.
  protocol::ReplayFile file_of(std::int64_t game) {
    end(game, {});
    return protocol::decode_replay(
        replay_file_of(database, find_game(database, game).value()).value());
  }

  static std::string objection_to(const protocol::ReplayFile& file) {
    const protocol::Replay& replay = file.replay;
    return protocol::objection_to_history(replay.setup, replay.log, replay.proofs.value(),
                                          file.signer);
  }

  std::string faults() {
    std::string all;
    for (const protocol::LedgerFault& fault : check_stored_ledger(database, "", {}).faults) {
      all += fault.cause + '\n';
    }
    return all;
  }
};

}  // namespace

TEST_CASE_METHOD(CommittedHistory, "honest games pass however they come and go among the rounds") {
  constexpr std::size_t crowd = 80;
  std::vector<std::int64_t> games(crowd);
  for (std::size_t round = 0; round < 40; ++round) {
    for (std::size_t seat = 0; seat < crowd; ++seat) {
      if (games[seat] != 0 && random() % 60 == 0) {
        CHECK(objection_to(file_of(std::exchange(games[seat], 0))).empty());
      } else if (random() % (1 + seat / 4) == 0) {
        games[seat] = games[seat] != 0 ? games[seat] : start("player" + std::to_string(seat));
        press(games[seat]);
      }
    }
    commit_to_logs(database);
    if (round == 20) {
      rotate_signing_key(database);
    }
  }
  CHECK_FALSE(database.run("select from log_tree_parts where length(path) > 0").empty());
  CHECK(faults().empty());
}

TEST_CASE_METHOD(CommittedHistory, "a round is one entry that names no game and only if due") {
  CHECK_FALSE(commit_to_logs(database));
  const std::int64_t game = start("ada");
  press(game);
  const protocol::LedgerEntry entry = commit_to_logs(database).value();
  CHECK(entry.fields ==
        protocol::Fields{{"round", "1"}, {"span", "1"}, {"root", entry.fields.text("root")}});
  CHECK_FALSE(commit_to_logs(database));
  press(game);
  CHECK_FALSE(commit_to_logs(database, std::chrono::hours(1)));
  CHECK(commit_to_logs(database));
}

TEST_CASE_METHOD(CommittedHistory, "a rewind shows whatever is done to the evidence") {
  const std::int64_t cheat = start("ada");
  const std::int64_t honest = start("bob");
  play_rounds(cheat, 2);
  database.run("create table kept as table committed_logs");
  play_rounds(honest, 6);
  play_rounds(cheat, 2);  // These are rounds 9 and 10, a whole sitting.
  play_rounds(honest, 1);
  rewind(cheat, 2);
  bool is_evidence_whole = false;
  SECTION("nothing") { is_evidence_whole = true; }
  SECTION("the running hash is put back") {
    is_evidence_whole = true;
    database.run_script(
        "delete from committed_logs where game_id = 1; insert into committed_logs table kept");
  }
  SECTION("the rounds' rows are deleted or emptied too") {
    database.run_script(
        "delete from committed_logs where game_id = 1; insert into committed_logs table kept");
    SECTION("deleted") { database.run("delete from log_tree_parts where round in (9, 10)"); }
    SECTION("emptied") {
      database.run("update log_tree_parts set states = '' where round in (9, 10)");
    }
    SECTION("garbled") {
      database.run("update log_tree_parts set states = 'x' where round in (9, 10)");
    }
  }
  play_rounds(honest, 30);
  CHECK_THAT(faults(), Contains("game 1 was tampered with"));
  for (int count = 0; count < 5; ++count) {
    press(cheat, 'n');
  }
  REQUIRE(commit_to_logs(database));
  CHECK_THAT(objection_to(file_of(cheat)), Contains("rewound"));
  CHECK_THAT(faults(), Contains("game 1 was tampered with"));
  if (is_evidence_whole) {
    CHECK(objection_to(file_of(honest)).empty());
  }
}

TEST_CASE_METHOD(CommittedHistory, "a long absence takes few proofs and none can be left out") {
  const std::int64_t game = start("ada");
  const std::int64_t other = start("bob");
  play_rounds(game, 3);
  play_rounds(other, 150);
  play_rounds(game, 2);
  const protocol::ReplayFile whole = file_of(game);
  REQUIRE(objection_to(whole).empty());
  const auto& rounds = whole.replay.proofs->rounds;
  CHECK(rounds.size() < 150 / 3);
  for (const auto& [number, round] : rounds) {
    protocol::ReplayFile changed = whole;
    changed.replay.proofs->rounds.at(number).proof = {
        .other = round.proof.other ? std::nullopt : std::optional(protocol::TreeLeaf())};
    CHECK_THAT(objection_to(changed), Contains("rewound"));
    changed.replay.proofs->rounds.erase(number);
    CHECK_THAT(objection_to(changed), Contains("is missing"));
  }
  protocol::ReplayFile changed = whole;
  changed.replay.proofs->last_round = 3;
  CHECK_THAT(objection_to(changed), Contains("do not end at the round"));
  changed = whole;
  changed.signer = protocol::random_bytes32();
  CHECK_THAT(objection_to(changed), Contains("not signed by the server"));
  changed.replay.proofs.reset();
  CHECK(changed.replay.lacks_proofs());
}

TEST_CASE_METHOD(CommittedHistory, "a game that an earlier release begins and ends passes") {
  play_rounds(start("bob"), 3);
  const std::int64_t game =
      begin("ada", {.player = "ada", .mode = "sprint", .seed = protocol::random_seed()});
  play_rounds(game, 2);
  protocol::ReplayFile file = file_of(game);
  protocol::LogProofs proofs = file.replay.proofs.value();
  file.replay.proofs.reset();
  CHECK_FALSE(file.replay.lacks_proofs());

  // An earlier release's entries name no round.
  database.run("alter table ledger disable trigger ledger_only_grows");
  for (protocol::LedgerEntry* const entry : {&proofs.start, &proofs.result.value()}) {
    entry->fields.erase("round");
    database.run("update ledger set fields = fields - 'round', signature = $2 where index = $1",
                 {entry->index, Binary{signing_key(database).sign(entry->hash()).bytes}});
  }
  file.replay.proofs = log_proofs_of(database, file.replay.setup);
  CHECK(objection_to(file).empty());
}

}  // namespace gloam::sql
