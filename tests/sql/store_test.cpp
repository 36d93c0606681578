#include <catch2/catch.hpp>

#include "sql/store/boards/boards.hpp"
#include "sql/store/database/schema.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/key_log.hpp"
#include "sql/store/games/verdicts.hpp"
#include "tests/support/fixtures/cluster.hpp"

namespace gloam::sql {
namespace {

struct Store {
  Store() { migrate(database); }

  std::int64_t new_game(const std::string& player) {
    const Account account = add_account(database, player, {}).value();
    return add_game(database, account,
                    {.player = player, .mode = "sprint", .seed = protocol::random_seed()}, {})
        .value();
  }

  Lease hold(std::int64_t game) { return take_lease(database, game, 1).value().lease; }

  std::vector<Lease> append(const std::vector<Append>& appends) {
    return append_events(database, appends);
  }

  test::Cluster cluster;
  Connection database{cluster.url()};
};

Append one_key(const Lease& lease, std::uint32_t index, char key) {
  return {lease, index, 1, protocol::encode_events({{protocol::key_event(protocol::key_of(key))}})};
}

}  // namespace

TEST_CASE_METHOD(Store, "migrations are applied once and a later database is refused") {
  const std::int64_t game = new_game("ada");
  migrate(database);
  CHECK(find_game(database, game));
  database.run("insert into migrations (number, name) values (9999, 'later')");
  CHECK_THROWS_WITH(migrate(database), Catch::Contains("later Gloam"));
}

TEST_CASE_METHOD(Store, "text is stored as text") {
  const std::vector<std::string> keys{"a\",\"b", "back\\slash", "NULL",
                                      "{x}'); drop table games--"};
  const Account account = add_account(database, "Ada", {"it's", keys}).value();
  const Credentials stored = credentials_of(database, account);
  CHECK(stored.password_hash == "it's");
  CHECK_THAT(stored.public_keys, Catch::UnorderedEquals(keys));
  CHECK(find_account(database, "aDA").value().name == "Ada");
  CHECK_FALSE(add_account(database, "ADA", {}));
}

TEST_CASE_METHOD(Store, "appends are idempotent and leave no gap") {
  const Lease ada = hold(new_game("ada"));
  const Lease bob = hold(new_game("bob"));
  CHECK(append({one_key(ada, 0, 'a'), one_key(bob, 0, 'b')}).size() == 2);
  CHECK(append({one_key(ada, 0, 'a'), one_key(bob, 1, 'c')}).size() == 2);
  CHECK(append({one_key(ada, 5, 'x')}).empty());
  CHECK(read_unfinished_log(database, ada.game_id) == one_key(ada, 0, 'a').encoded_events);
  CHECK(protocol::decode_events(read_unfinished_log(database, bob.game_id)).size() == 2);
}

TEST_CASE_METHOD(Store, "an old lease can write nothing") {
  const std::int64_t game = new_game("ada");
  const Lease old = hold(game);
  const Lease current = hold(game);
  CHECK(append({one_key(old, 0, 'x'), one_key(current, 0, 'y')}) == std::vector{current});
  CHECK(read_unfinished_log(database, game) == one_key(current, 0, 'y').encoded_events);

  save_progress(database, {{{old, 1, {{"turns", "99"}}}}});
  CHECK_FALSE(unrank_game(database, {.lease = old}));
  release_lease(database, old);
  CHECK_FALSE(end_game(database, old, {}));
  const GameSummary summary = find_game(database, game).value();
  CHECK(summary.facts.empty());
  CHECK(summary.ranked);
  CHECK_FALSE(summary.has_ended());
  CHECK(database.run("select node_id from leases").at(0).number("node_id") == 1);
}

TEST_CASE_METHOD(Store, "a game ends once and is listed only when verified") {
  const std::int64_t game = new_game("ada");
  const Lease lease = hold(game);
  append({one_key(lease, 0, 'a')});
  CHECK_FALSE(replay_file_of(database, find_game(database, game).value()));

  CHECK(end_game(database, lease, {{{"score", "10"}}, "first"}));
  CHECK(end_game(database, lease, {{{"score", "20"}}, "second"}));
  CHECK(append({one_key(lease, 1, 'b')}).empty());
  CHECK_FALSE(take_lease(database, game, 1));
  const GameSummary ended = find_game(database, game).value();
  CHECK(ended.facts.number("score") == 10);
  CHECK(dump_of(database, ended) == "first");
  CHECK(secret_replay(database, ended).log.size() == 1);

  CHECK(top_scores(database, 10).empty());
  record_verdict(database, game, "verified", "");
  CHECK(top_scores(database, 10).size() == 1);
}

TEST_CASE_METHOD(Store, "an account has one unfinished game in each slot") {
  new_game("ada");
  const Account ada = find_account(database, "ada").value();
  CHECK_FALSE(add_game(database, ada, {.mode = "sprint"}, {}));
  CHECK(add_game(database, ada, {.mode = "sprint", .seed_text = "moth"}, {}));
  CHECK_FALSE(add_game(database, ada, {.mode = "descent", .seed_text = "bat"}, {}));
}

TEST_CASE_METHOD(Store, "a job goes to one verifier and comes back if that one stops") {
  end_game(database, hold(new_game("ada")), {});
  Connection other(cluster.url());
  const Transaction second(other);
  {
    const Transaction first(database);
    CHECK(lock_next_job(database));
    CHECK_FALSE(lock_next_job(other));
  }
  CHECK(lock_next_job(other));
}

TEST_CASE_METHOD(Store, "a connection outlives a crash but its transaction does not") {
  {
    const Transaction transaction(database);
    cluster.kill();
    cluster.start();
    CHECK_THROWS_AS(add_account(database, "ada", {}), DatabaseError);
  }
  CHECK_FALSE(find_account(database, "ada"));
}

TEST_CASE_METHOD(Store, "commits are waited for even where the server is set not to") {
  database.run_script("alter database postgres set synchronous_commit = off");
  CHECK(Connection(cluster.url()).run("show synchronous_commit").at(0).text("synchronous_commit") ==
        "on");
}

}  // namespace gloam::sql
