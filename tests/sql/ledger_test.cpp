#include "sql/store/ledger/ledger.hpp"

#include <catch2/catch.hpp>

#include <future>

#include "sql/store/checks/ledger_comparison.hpp"
#include "sql/store/games/ledger_games.hpp"
#include "sql/store/games/verdicts.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {
namespace {

struct LedgerHistory : History {
  std::int64_t start(const std::string& player) {
    return begin(player, {.player = player, .mode = "sprint", .seed = protocol::random_seed()});
  }

  std::string kinds() {
    std::string all;
    for (const protocol::LedgerEntry& entry : ledger_after(database, 0, 100)) {
      all += entry.kind + ' ';
    }
    return all;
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

TEST_CASE_METHOD(LedgerHistory, "a ranked game is entered once whatever is repeated") {
  const Lease lease = take_lease(database, start("ada"), 1).value().lease;
  const protocol::Log events{protocol::key_event(protocol::key_of('!')),
                             {.kind = protocol::EventKind::voided}};
  const Append voiding{lease, 0, 2, protocol::encode_events(events)};
  CHECK_FALSE(unrank_game(database, {{lease.game_id, 0}, 0, 2, voiding.encoded_events}));
  CHECK(kinds() == "start ");
  CHECK(unrank_game(database, voiding));
  CHECK(unrank_game(database, voiding));
  CHECK(receipt_of_game(database, lease.game_id).empty());

  const protocol::Fields odd{{"outcome", "\x1b[2J\xc3\xa9" + std::string(500, 'x')},
                             {"score", "007"}};
  CHECK(end_game(database, lease, {odd, ""}));
  CHECK(end_game(database, lease, {{{"score", "20"}}, ""}));
  for (const bool is_verified : {true, false, false, true, true}) {
    record_verdict(database, lease.game_id, is_verified ? "verified" : "rejected", "caf\xc3\xa9");
  }
  REQUIRE(kinds() == "start void result verdict verdict ");
  const Ledger entries = game_entries(database, lease.game_id);
  CHECK(entries[2].fields.text("score") == "7");
  CHECK(entries[2].fields.text("outcome") == "?[2J??" + std::string(58, 'x'));
  CHECK(entries[3].fields.text("verdict") == "rejected");
  CHECK(entries[4].fields.text("verdict") == "verified");
  CHECK(receipt_of_game(database, lease.game_id) == protocol::receipt_for(entries[2]));
  CHECK(faults().empty());
}

TEST_CASE_METHOD(LedgerHistory, "practice and a start that is refused leave no entry") {
  const std::int64_t practice = end(begin("ada", {.mode = "sprint", .seed_text = "moth"}), {});
  record_verdict(database, practice, "rejected", "");
  const TournamentAdmission refused{.tournament = "cup",
                                    .check = [](const auto&) { throw std::range_error("late"); }};
  CHECK_THROWS_WITH(add_game(database, account("ada"), {.mode = "sprint"}, {}, {}, true, refused),
                    "late");
  CHECK(kinds().empty());
  CHECK(all_games().size() == 1);
}

TEST_CASE_METHOD(LedgerHistory, "every entry of a tournament's game names the tournament") {
  const std::string text(std::size_t{128} * 1024, '#');
  Transaction transaction(database);
  append_entry(database, "rules", {{"tournament", "cup"}, {"text", text}});
  CHECK_THROWS_WITH(append_entry(database, "join", {{"word", "\r"}}), Catch::Contains("word"));
  transaction.commit();
  for (const char* const player : {"ada", "bob"}) {
    const auto game = add_game(database, account(player), {.player = player, .mode = "sprint"}, {},
                               {}, true, TournamentAdmission{.tournament = "cup"});
    record_verdict(database, end(game.value(), {}), "rejected", "");
  }
  start("ada");
  CHECK(tournament_entries(database, "cup").size() == 7);
  CHECK(tournament_entries(database, "cup", "bob").size() == 4);
  CHECK(tournament_entries_after(database, "cup", 0, 1).at(0).fields.text("text") == text);
  CHECK(faults().empty());
}

TEST_CASE_METHOD(LedgerHistory, "nodes that append and rotate the key at once make one chain") {
  const auto node = [&](const std::string& player) {
    Connection own(cluster.url(), "set synchronous_commit = off");
    const Account account = add_account(own, player, {}).value();
    for (int round = 0; round < 10; ++round) {
      const std::int64_t game =
          add_game(own, account, {.player = player, .mode = "sprint"}, {}).value();
      end_game(own, take_lease(own, game, 1).value().lease, {});
      Transaction judging(own);
      record_verdict(own, game, "rejected", "");
      judging.commit();
      rotate_signing_key(own);
    }
  };
  std::array nodes{std::async(std::launch::async, node, "ada"),
                   std::async(std::launch::async, node, "bob"),
                   std::async(std::launch::async, node, "cy")};
  for (auto& running : nodes) {
    running.get();
  }
  CHECK(ledger_after(database, 0, 1000).size() == 120);
  CHECK(signing_keys(database).size() == 31);
  CHECK(faults().empty());
}

TEST_CASE_METHOD(LedgerHistory, "a node that freezes with the ledger's lock loses it") {
  Connection frozen(cluster.url(), "set idle_in_transaction_session_timeout = '30min'");
  Transaction transaction(frozen);
  append_entry(frozen, "close", {});
  start("ada");
  CHECK_THROWS_AS(transaction.commit(), DatabaseError);
  CHECK(kinds() == "start ");
}

TEST_CASE_METHOD(LedgerHistory, "an entry is never earlier than the last and never changes") {
  database.run("insert into ledger values (1, 9000000000, 'close', '{}', $1, $1, '')",
               {Binary{std::string(32, '\0')}});
  CHECK(game_entries(database, start("ada")).at(0).time == 9'000'000'000);
  CHECK_THROWS_WITH(database.run("update ledger set time = 0"), Catch::Contains("never changes"));
  CHECK_THROWS_WITH(database.run("delete from ledger"), Catch::Contains("never changes"));
  CHECK_THROWS_WITH(database.run("truncate ledger"), Catch::Contains("never changes"));
}

TEST_CASE_METHOD(LedgerHistory, "a stored game that departs from the ledger is named") {
  for (const char* const player : {"ada", "bob", "cy", "dee", "eve", "fay", "gus", "hal"}) {
    end(start(player), {{{"score", "10"}, {"killer", "rat"}}, ""});
  }
  REQUIRE(faults().empty());
  database.run_script(R"(
    set session_replication_role = replica;
    update games set score = 99 where id = 1;
    update games set details = '{"killer": "ogre"}' where id = 2;
    update games set ranked = false where id = 3;
    update games set verdict = 'rejected' where id = 4;
    delete from games where id = 5;
    update games set account_id = 1 where id = 6;
    delete from ledger where index > 13;
    update server_keys set secret = sha256('other'))");
  for (const char* const fault :
       {"game 1 was rewritten: its score", "game 2 was rewritten: its result_hash",
        "game 3 was hidden", "game 4 was hidden", "game 5 was hidden",
        "game 6 was rewritten: its player", "game 7 has ended, but", "game 8 is ranked, but",
        "not been handed over"}) {
    CHECK_THAT(faults(), Catch::Contains(fault));
  }
}

}  // namespace gloam::sql
