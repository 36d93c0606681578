#include <catch2/catch.hpp>

#include <csignal>

#include "tests/end_to_end/sample_game.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

struct Community {
  Community() {
    for (const char* const name : {"ada", "bob", "Mallory"}) {
      server.add_player(name);
    }
    REQUIRE(server.gloam({"engine", "add", sample_engine()}).status == 0);
  }

  Ran admin(const Words& words) const { return server.gloam(Words{"admin"} + words); }

  Ran audit() const {
    const std::string bundle =
        server.scratch().write("cup.tar", server.ask({"tournament", "bundle", "cup"}).output);
    return run({gloam_program(), "audit", bundle, "--no-luck", "--key", server.signing_key(),
                "--data", server.scratch() / "auditor"});
  }

  Server server;
};

constexpr const char* delve_cup =
    "name = 'cup'\nmode = 'delve'\nstart = 2020-01-01\nend = 2099-12-31\n[clans]\nsize = 2\n";

}  // namespace

TEST_CASE_METHOD(Community, "the operator lists accounts, and sees their recent logins") {
  REQUIRE(
      server
          .gloam({"user", "add", "grace", "--password-stdin", "--email", "g@example.org"}, "secret")
          .status == 0);
  CHECK(
      server.gloam({"user", "add", "eve", "--password-stdin", "--email", "e@x\r\nBcc: y"}, "secret")
          .status == 2);
  REQUIRE(run(server.ssh("ada", {"-b", "127.0.0.7"}) + Words{"who"}).status == 0);
  CHECK_THAT(server.gloam({"user", "show", "ADA"}).output,
             Catch::Contains("from 127.0.0.7, by key"));
  const auto names = [&](const Words& filter) {
    std::string found;
    for (const auto& account :
         nlohmann::json::parse(server.gloam(Words{"user", "list", "--json"} + filter).output)) {
      found += account["name"].get<std::string>() + ' ';
    }
    return found;
  };
  CHECK(names({}) == "ada bob grace Mallory ");
  CHECK(names({"example.org"}) == "grace ");
  CHECK(names({"--from", "127.0.0.4/30"}) == "ada ");
  CHECK(server.gloam({"user", "show", "nobody"}).status == 1);
}

TEST_CASE_METHOD(Community,
                 "a renamed player keeps their games, their tournament and their login") {
  create_tournament(server, delve_cup);
  play_sample(server, "Mallory", " h", "--tournament cup");
  Client playing = server.resume("Mallory", "--tournament cup");
  playing.await("Floor 0").type(" ").await("Floor 1");
  CHECK(admin({"rename", "mallory", "bob"}).status == 1);
  CHECK(admin({"rename", "mallory", "Mal"}).output == "Mallory is now Mal.\n");
  playing.await("changed your name to Mal").await_exit();
  CHECK(play_sample(server, "Mallory", "h", "--tournament cup")["player"] == "Mal");
  CHECK(play_sample(server, "Mal", " h", "--tournament cup")["verdict"] == "verified");
  CHECK_THAT(server.get("/players/mallory").body, Catch::Contains("Mal"));
  server.lobby().await("Register").type("rmallory\r").await("is retired");

  close_tournament(server, "cup");
  const auto players = show_tournament(server, "cup")["standings"]["players"];
  REQUIRE(players.size() == 1);
  CHECK(players[0]["player"] == "Mal");
  CHECK(players[0]["games"] == 3);
  CHECK(audit().status == 0);
  CHECK(server.gloam({"verify", "--all"}).status == 0);
  CHECK(server.gloam({"ledger", "check"}).status == 0);
}

TEST_CASE_METHOD(Community, "a hidden or erased name is served nowhere but in signed records") {
  const std::string action = GENERATE("hide", "erase");
  create_tournament(server, cup_rules("cup"));
  let_bot_play_in(server, "Mallory", "cup");
  close_tournament(server, "cup");
  server.lobby("Mallory").await("Logged in").type("hhello\r").await("<Mallory> hello");
  const std::size_t feed_length = server.get("/xlogfile").body.size();
  REQUIRE(contains(server.get("/games/1/dump.txt").body, "Mallory"));
  const std::string backup = server.scratch() / "before.backup";
  REQUIRE(server.gloam({"backup", backup}).status == 0);

  REQUIRE(admin({action, "mallory"}).status == 0);
  const auto check_is_gone = [&] {
    for (const char* const target :
         {"/", "/games", "/games/1", "/games/1/dump.txt", "/scores", "/stats", "/xlogfile",
          "/livelog", "/nethack.xlogfile", "/wins.atom", "/tournaments/cup", "/api/v1/games",
          "/api/v1/tournaments/cup", "/players/player-3"}) {
      const Fetched page = server.get(target);
      INFO(target);
      CHECK(page.status == 200);
      CHECK_FALSE(contains(page.body, "Mallory"));
    }
    CHECK(server.get("/players/Mallory").status == 404);
    CHECK(server.get("/api/v1/games?q=mallory").body.find("player-3") == std::string::npos);
    CHECK(server.get("/xlogfile").body.size() == feed_length);
    CHECK((server.get("/games/1/replay.gloam").status == 200) == (action == "hide"));
    CHECK((run(server.ssh("Mallory", {"-oBatchMode=yes"}) + Words{"export"}).status == 0) ==
          (action == "hide"));
    CHECK(audit().status == 0);
    CHECK(server.gloam({"ledger", "check"}).status == 0);
  };
  check_is_gone();
  CHECK_FALSE(contains(
      server.lobby("ada").await("Logged in").type("hhi\r").await("<ada> hi").screen(), "Mallory"));
  CHECK(contains(admin({"log"}).output, "Mallory") == (action == "hide"));

  server.stop(SIGTERM);
  const Ran restored = server.gloam({"restore", backup, "--replace"});
  INFO(restored.errors);
  REQUIRE(restored.status == 0);
  server.start();
  check_is_gone();
}

TEST_CASE_METHOD(Community, "a struck result leaves the boards and the standings, on the record") {
  create_tournament(server, delve_cup);
  play_sample(server, "ada", " h", "--tournament cup");
  close_tournament(server, "cup");
  CHECK(admin({"strike", "1"}).status == 1);
  CHECK(admin({"strike", "1", "a bug was abused by Ada"}).status == 0);
  CHECK(server.gloam({"verify", "--all"}).status == 0);
  CHECK(server.game(1)["verdict"] == "struck");
  CHECK(server.list({"scores"}).empty());
  CHECK_THAT(server.get("/games/1").body, Catch::Contains("a bug was abused"));
  CHECK(show_tournament(server, "cup")["standings"]["players"][0]["rank"].is_null());
  CHECK_THAT(audit().output,
             Catch::Contains("SOUND") && Catch::Contains("a game of ada was struck"));
  CHECK(admin({"unstrike", "1", "it was no bug"}).status == 0);
  CHECK(server.list({"scores"}).size() == 1);
  CHECK(server.gloam({"ledger", "check"}).status == 0);

  CHECK(admin({"strike", "1", "Ada used a bot"}).status == 0);
  CHECK(admin({"erase", "ada"}).status == 0);
  CHECK_THAT(server.get("/games/1").body, Catch::Contains("player-1 used a bot"));
  CHECK_THAT(admin({"log"}).output, !Catch::Contains("Ada"));
}

TEST_CASE_METHOD(Community,
                 "forbidden names are refused to accounts and clans, and a clan is renamed") {
  create_tournament(server, delve_cup);
  const auto join = [&](const char* clan) {
    return run(server.ssh("ada") + Words{"tournament", "join", "cup", "--clan", clan});
  };
  REQUIRE(join("Rude").status == 0);
  CHECK_THAT(admin({"forbid", "*llor*"}).output, Catch::Contains("Mallory"));
  CHECK(admin({"forbidden"}).output == "*llor*\n");
  server.lobby().await("Register").type("rxL-l_ORx\r").await("is not allowed here");
  CHECK_THAT(join("Pallor").errors, Catch::Contains("not allowed here"));
  CHECK(admin({"rename-clan", "cup", "rude", "Polite"}).status == 0);
  CHECK(show_tournament(server, "cup")["standings"]["clans"][0]["clan"] == "Polite");
  CHECK(admin({"allow", "*llor*"}).status == 0);
  CHECK(join("Pallor").status == 0);
}

TEST_CASE_METHOD(Community, "a timed ban or mute ends by itself, and one for good replaces it") {
  CHECK(admin({"ban", "ada", "--for", "7"}).status == 1);
  CHECK_THAT(admin({"ban", "ada", "7d"}).errors, Catch::Contains("--for"));
  CHECK(admin({"ban", "bob", "--for", "1s"}).status == 0);
  CHECK(admin({"ban", "bob", "for good"}).status == 0);
  CHECK(admin({"mute", "Mallory", "--for", "7d"}).status == 0);
  CHECK_THAT(admin({"ban", "ada", "spam", "--for", "2s"}).output,
             Catch::StartsWith("Banned ada until 20"));
  CHECK(admin({"ban", "127.0.0.8/30", "--for", "2s"}).status == 0);
  CHECK(admin({"mute", "ada", "--for", "2s"}).status == 0);
  CHECK(eventually([&] { return std::ranges::count(admin({"bans"}).output, '\n') == 2; }));
  CHECK_THAT(admin({"bans"}).output, Catch::StartsWith("bob: for good\nMallory is muted until 20"));
  CHECK_THAT(admin({"log"}).output, Catch::Contains("(server): unban ada (its time was up)"));
}

TEST_CASE_METHOD(Community, "players chat in the lobby, report, and follow a friend") {
  REQUIRE(admin({"promote", "bob"}).status == 0);
  Client ada = server.lobby("ada");
  Client bob = server.lobby("bob");
  Client troll = server.lobby("Mallory");
  bob.await("Logged in");
  troll.await("Logged in").type("hsomething vile\r");
  ada.await("Logged in").type("h").await("<Mallory> something vile");
  server.lobby()
      .await("Register")
      .type("h")
      .await("something vile")
      .type("me too\r")
      .await("first register");
  ada.type("/mute mallory\r")
      .await_gone("vile")
      .type("/report abuse\r")
      .await("admins have your report");
  bob.await("ada has made a report").type("xv").await("<Mallory> something vile");
  CHECK_THAT(admin({"reports"}).output, Catch::Contains("by ada") && Catch::Contains("abuse"));
  CHECK(admin({"close-report", "1"}).status == 0);
  CHECK(admin({"reports"}).output.empty());

  ada.type("/follow bob\r").await("told when bob plays").type("\r").await("F: friends");
  Client game = server.resume("bob", "delve");
  ada.await("bob is playing").type("F").await("1) Watch bob").type("1").await("Floor 0");

  CHECK(admin({"withdraw"}).status == 1);
  CHECK(admin({"announce", "Wrong date"}).status == 0);
  CHECK(contains(server.get("/").body, "Wrong date"));
  CHECK(admin({"withdraw"}).status == 0);
  CHECK_FALSE(contains(server.get("/").body, "Wrong date"));
}

}  // namespace gloam::test
