#include <catch2/catch.hpp>

#include <ctime>
#include <filesystem>

#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/guest_results.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

void finish_a_sprint(const Server& server) {
  Client client = server.play("ada");
  give_up(begin_game(client));
  server.await_verdict(server.list({"games"}).at(0).at("id"));
}

/// Every line is as long as the others, so a new one could end just where a lost one did.
void log_guest_result(const Server& server, int points) {
  sql::Connection database = server.database();
  database.run(
      "insert into guest_games values ('hack', 'Hack', 'xlogfile', false, '') on conflict do "
      "nothing");
  const sql::ReportedLine line{.line = "name=ada:points=" + std::to_string(points) + '\n'};
  sql::add_guest_results(database, "hack", {&line, 1});
}

/// Follows the feed as docs/reference/feeds.md describes. Returns curl's exit status.
int follow_feed(const Server& server, const std::string& feed, const std::string& copy) {
  return run({"curl", "--disable", "--silent", "--noproxy", "*", "--continue-at", "-", "--output",
              server.scratch() / copy,
              "http://127.0.0.1:" + std::to_string(server.web_port()) + feed})
      .status;
}

Ran restore_afresh(Server& server, const Words& arguments) {
  std::filesystem::remove_all(server.scratch() / "data/postgres");
  return server.gloam(Words{"restore"} + arguments);
}

}  // namespace

TEST_CASE("a follower of a feed gets right lines or an error across a restore") {
  const bool is_newer_state_at_hand = GENERATE(false, true);
  CAPTURE(is_newer_state_at_hand);
  Server server;
  server.add_player("ada");
  const std::map<std::string, std::string> feeds{{"own", "/xlogfile"},
                                                 {"guest", "/guests/hack/xlogfile"}};
  const auto play_and_follow = [&](int points, const std::string& copy) {
    finish_a_sprint(server);
    log_guest_result(server, points);
    for (const auto& [name, feed] : feeds) {
      CHECK(follow_feed(server, feed, name + copy) == 0);
      CHECK(contents_of(server.scratch() / (name + copy)) == server.get(feed).body);
    }
  };
  const auto check_stale_copies_fail = [&] {
    for (const auto& [name, feed] : feeds) {
      const std::string before = contents_of(server.scratch() / (name + "-stale"));
      CHECK(follow_feed(server, feed, name + "-stale") != 0);
      CHECK(contents_of(server.scratch() / (name + "-stale")) == before);
    }
  };
  play_and_follow(1, "-early");
  const std::string file = server.scratch() / "file";
  REQUIRE(server.gloam({"backup", file}).status == 0);
  play_and_follow(2, "-stale");
  server.stop(SIGTERM);
  REQUIRE((is_newer_state_at_hand ? server.gloam({"restore", file, "--replace"})
                                  : restore_afresh(server, {file}))
              .status == 0);
  server.start();

  check_stale_copies_fail();
  play_and_follow(3, "-early");
  check_stale_copies_fail();
  play_and_follow(4, "-early");
  check_stale_copies_fail();
  const std::vector<std::string> lines = daemon::lines_of(server.get("/guests/hack/xlogfile").body);
  REQUIRE(lines.size() == 3);
  CHECK(daemon::trimmed(lines[1]) == "name=ada:points=3:restore=");
  CHECK(lines[2] == "name=ada:points=4");
  // A copy that outgrew the restore's guess, and one that is up to date.
  const std::size_t length = server.get("/xlogfile").body.size();
  CHECK(server.get("/xlogfile", {"--range", std::to_string(length - 9) + '-'}).status == 409);
  CHECK(server.get("/xlogfile", {"--range", std::to_string(length) + '-'}).status == 416);
  CHECK(server.get("/xlogfile", {"--range", "-9"}).status == 206);
}

TEST_CASE("a move keeps ranks, tournaments and keys, and its backup does so only once") {
  Server server;
  server.add_player("ada");
  create_tournament(server, cup_rules("cup", "shared_seed = true"));
  Client playing = play_in(server, "ada", "cup");
  wait_until_turn(begin_game(playing), 3);
  const std::string greeting = server.greeting();
  const std::string code(daemon::trimmed(
      run({gloam_program(), "move-code", "--data", server.scratch() / "data"}).output));
  const std::string file = server.scratch() / "moving";
  const Words move{"backup", file, "--move-to"};
  CHECK_THAT(server.gloam(move + Words{code}).errors, Catch::Contains("a server is using"));
  server.stop(SIGTERM);
  CHECK_THAT(server.gloam(move + Words{code.substr(1)}).errors, Catch::Contains("mistyped"));
  REQUIRE(server.gloam(move + Words{code}).status == 0);
  CHECK_THROWS_WITH(server.start(), Catch::Contains("closed when its server moved"));

  CHECK_THAT(restore_afresh(server, {file}).output, Catch::Contains("lost nothing"));
  server.start();
  CHECK(server.greeting() == greeting);
  CHECK(server.game(1).at("restored") == false);
  Client resumed = play_in(server, "ada", "cup");
  resumed.await_that("turn 3", [](const std::string& screen) { return turn_on(screen) == 3; });
  give_up(resumed);
  CHECK(server.await_verdict(1).at("ranked") == true);
  CHECK(server.gloam({"ledger", "check"}).status == 0);

  server.stop(SIGTERM);
  CHECK_THAT(restore_afresh(server, {file}).errors, Catch::Contains("--not-a-move"));
  CHECK_THAT(
      server.gloam({"restore", file, "--not-a-move"}).output,
      Catch::Contains("0 intact, 1 marked and unranked") && Catch::Contains("Play in cup is over"));
  server.start();
  CHECK(server.await_verdict(1).at("ranked") == false);
  REQUIRE(eventually([&] { return server.ask({"tournament", "bundle", "cup"}).status == 0; }));
  CHECK(server.gloam({"audit", "--tournament", "cup", "--no-luck"}).status == 0);
}

TEST_CASE("a restore keeps later disqualifications and enters the saves that it takes back") {
  Server server;
  create_tournament(server, cup_rules("cup"));
  sql::Connection database = server.database();
  log_guest_result(server, 1);
  const auto store_save = [&](const std::string& player, const std::string& archive) {
    sql::save_guest_folder(database, sql::find_account(database, player)->id, "hack", archive);
  };
  for (const std::string player : {"ada", "bob"}) {
    server.add_player(player);
    store_save(player, "first");
  }
  let_bot_play_in(server, "ada", "cup");
  const std::string file = server.scratch() / "older.backup";
  REQUIRE(server.gloam({"backup", file}).status == 0);
  let_bot_play_in(server, "bob", "cup");
  store_save("ada", "second");
  for (const std::string player : {"ada", "bob"}) {
    REQUIRE(server.gloam({"tournament", "disqualify", "cup", player, "a bot"}).status == 0);
  }
  server.stop(SIGTERM);

  CHECK_THAT(server.gloam({"restore", file, "--replace"}).output,
             Catch::Contains("of ada from cup stands") &&
                 Catch::Contains("of bob from cup is lost") &&
                 Catch::Contains("each now in the ledger: 1."));
  server.start();
  CHECK_THAT(show_tournament(server, "cup").dump(), Catch::Contains("a bot"));
  CHECK(server.database()
            .run("select fields ->> 'player' as player from ledger where kind = 'save'")
            .at(0)
            .text("player") == "ada");
  CHECK(server.gloam({"ledger", "check"}).status == 0);
}

TEST_CASE("a restore takes the bans of a newer backup that lies beside it") {
  Server server;
  server.add_player("ada");
  const std::string older = server.scratch() / "monday.backup";
  REQUIRE(server.gloam({"backup", older}).status == 0);
  const std::time_t then = std::time(nullptr);
  REQUIRE(eventually([then] { return std::time(nullptr) > then; }));
  REQUIRE(server.gloam({"admin", "ban", "ada", "spam"}).status == 0);
  REQUIRE(server.gloam({"backup", server.scratch() / "tuesday.backup"}).status == 0);
  server.stop(SIGTERM);

  CHECK_THAT(restore_afresh(server, {older}).output,
             Catch::Contains("tuesday.backup") && Catch::Contains("are void"));
  CHECK(server.gloam({"admin", "bans"}).output == "ada: spam\n");
  CHECK(server.gloam({"ledger", "check"}).status == 0);
  REQUIRE(server.gloam({"restore", older, "--replace", "--accounts-from-backup"}).status == 0);
  CHECK_THAT(server.gloam({"admin", "bans"}).output, !Catch::Contains("ada"));
}

}  // namespace gloam::test
