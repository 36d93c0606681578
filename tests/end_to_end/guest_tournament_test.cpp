#include <catch2/catch.hpp>

#include "tests/end_to_end/recorded_entries.hpp"
#include "tests/end_to_end/sample_game.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

constexpr const char* period = "name = 'cup'\nstart = 2020-01-01\nend = 2099-12-31\n";

Ran as(const Server& server, const std::string& player, const Words& words) {
  return run(server.ssh(player) + Words{"tournament"} + words);
}

Client begin_nethack(const Server& server, const std::string& player, const std::string& what) {
  REQUIRE(run(server.ssh(player) + Words{"options", "nethack", "--set"},
              "OPTIONS=role:Valkyrie,race:dwarf,gender:female,align:lawful,!legacy,disclose:-i -a "
              "-v -g -c -o\n")
              .status == 0);
  return server.resume(player, what);
}

/// Spends turns from the first. A fight nearby can fill the message line, which holds a turn up.
void search_until_turn(Client& client, int last) {
  client.await("Dlvl:1");
  for (int turn = 2; turn <= last; ++turn) {
    const std::string shown = "T:" + std::to_string(turn);
    client.type("\x1bs").await_that(shown, [&](const std::string& screen) {
      const bool is_held_up = contains(screen, "--More--");
      client.type(is_held_up ? "\x1b" : "");
      return !is_held_up && contains(screen, shown);
    });
  }
}

void quit_on_first_floor(Client& client) {
  client.await("Dlvl:1").type("\x1b\x1b#quit\r").await("Really quit?").type("y");
  finish_with(client, "\x1b");
}

}  // namespace

TEST_CASE_METHOD(RecordedEntries,
                 "a tournament of NetHack and another game is played, closed and audited") {
  const Server server(with("[guests.games.nethack]\n"));
  server.add_player("ada");
  server.add_player("bob");
  REQUIRE(server.gloam({"engine", "add", sample_engine()}).status == 0);
  create_tournament(server, std::string(period) + R"(mode = ["nethack", "delve"]
scoring = "trophy points"
[[trophy]]
name = "Dwarf"
award = "all"
points = 5
role = "Val"
race = "Dwa"
conducts = ["pacifist", "foodless"]
[[trophy]]
name = "Rich"
points = 2
mode = "delve"
least = { score = 10 }
)");
  server.resume("ada", "--tournament cup").await("(nethack | delve)").await_exit();
  Client ada = begin_nethack(server, "ada", "--tournament cup nethack");
  ada.await("Dlvl:1");
  play_sample(server, "ada", " h", "--tournament cup delve");
  quit_on_first_floor(ada);
  Client bob = begin_nethack(server, "bob", "--tournament cup nethack");
  search_until_turn(bob, 2);
  close_tournament(server, "cup");
  CHECK(server.game(3)["outcome"] == "ended");
  CHECK(server.game(3)["verdict"] == "verified");

  const auto first = show_tournament(server, "cup")["standings"]["players"][0];
  CHECK(first["player"] == "ada");
  CHECK(first["value"] == 7);
  const std::string bundle =
      folder.write("cup.tar", server.ask({"tournament", "bundle", "cup"}).output);
  const auto audit = [&] {
    const std::string ledger =
        folder.write("ledger.json", server.ask({"ledger", "--tournament", "cup"}).output);
    return run({gloam_program(), "audit", bundle, "--key", server.signing_key(), "--ledger", ledger,
                "--data", folder / "auditor"});
  };
  const Ran current = audit();
  CHECK(current.status == 0);
  CHECK_THAT(current.output, Catch::Contains("3 verified") && Catch::Contains("nethack-console") &&
                                 Catch::Contains("no later entry"));
  REQUIRE(server.gloam({"tournament", "disqualify", "cup", "ada", "a bot"}).status == 0);
  const Ran superseded = audit();
  CHECK(superseded.status == 1);
  CHECK_THAT(superseded.output, Catch::Contains("SUPERSEDED"));
}

TEST_CASE_METHOD(RecordedEntries, "a trophy that nobody could win is refused, with its line") {
  const Server server(with("[guests.games.nethack]\n"));
  const auto refusal = [&](const std::string& mode, const std::string& deed) {
    return server
        .gloam(
            {"tournament", "create",
             folder.write(
                 "cup.toml",
                 std::string(period) + "mode = '" + mode +
                     "'\n[[trophy]]\nname = 'Fine'\noutcome = 'won'\n[[trophy]]\nname = 'Hard'\n" +
                     deed + '\n')})
        .errors;
  };
  CHECK_THAT(refusal("nethack", "role = 'Val'\nrace = 'Orc'"),
             Catch::Contains("line 8") && Catch::Contains("no character that is Val and Orc"));
  CHECK_THAT(refusal("nethack", "conducts = ['sober']"), Catch::Contains("foodless"));
  CHECK_THAT(refusal("nethack", "role = ['Val', 'Sam']"), Catch::Contains("only one role"));
  CHECK_THAT(refusal("nethack", "god = 'Trog'"), Catch::Contains("has no god"));
  CHECK_THAT(refusal("nethack", "outcome = 'died'\nachievements = ['ascension']"),
             Catch::Contains("is won"));
  CHECK_THAT(refusal("nethack", "milestone = 'unique'"), Catch::Contains("can fake them"));
  CHECK_THAT(refusal("sprint", "least_depth = 99"), Catch::Contains("no deeper than"));
  CHECK_THAT(refusal("sprint", "background = 'Astronaut'"), Catch::Contains("Poacher"));
  CHECK_THAT(refusal("sprint", "mode = 'nethack'"), Catch::Contains("has no mode"));
  CHECK(server
            .gloam({"tournament", "create",
                    source_folder() / "ops/examples/tournaments/nethack-month.toml"})
            .errors.empty());
}

TEST_CASE_METHOD(RecordedEntries,
                 "bots find a NetHack game's livelog, whereis and dump, on the site and on disk") {
  const Scratch feeds;
  std::filesystem::permissions(feeds / "", std::filesystem::perms::all);
  const Server server(with("feeds.folder = '" + feeds / "out" + "'\n[guests.games.nethack]\n"));
  server.add_player("ada");
  Client ada = begin_nethack(server, "ada", "nethack");
  search_until_turn(ada, 3);
  server.lobby().await("Register").type("w").await("NetHack: Val Dwa Fem Law").await("/18");
  REQUIRE(eventually([&] {
    return contains(server.get("/guests/nethack/whereis/ada.whereis").body, "turns=3:");
  }));
  const std::string whereis = server.get("/guests/nethack/whereis/ada.whereis").body;
  CHECK_THAT(whereis, Catch::Contains("depth=1:") &&
                          Catch::Contains("role=Val:race=Dwa:gender=Fem:align=Law"));
  const auto on_disk = [&](const std::string& path) {
    return std::filesystem::exists(feeds / ("out/" + path)) ? contents_of(feeds / ("out/" + path))
                                                            : "";
  };
  CHECK(eventually([&] { return on_disk("guests/nethack/whereis/ada.whereis") == whereis; }));
  CHECK(eventually([&] {
    return contains(server.get("/guests/nethack/livelog").body, "message=entered the dungeon");
  }));

  ada.type("#annotate\r")
      .await("call this")
      .type("You kill Medusa!")
      .await("Medusa!")
      .type("\x1b\x1b");
  quit_on_first_floor(ada);
  server.await_verdict(1);
  CHECK_THAT(server.get("/games/1").body, !Catch::Contains("killed Medusa"));
  CHECK_THAT(server.get("/games/1/dump.txt").body, Catch::StartsWith("Character     Val"));
  const std::string line = server.get("/guests/nethack/xlogfile").body;
  const std::string start = line.substr(line.find("starttime=") + 10, 10);
  CHECK_THAT(server.get("/guests/nethack/livelog").body, Catch::Contains("starttime=" + start));
  CHECK_THAT(server.get("/userdata/a/ada/nethack/dumplog/" + start + ".nh.txt").body,
             Catch::Contains("ada"));
  CHECK(server.get("/userdata/a/ada/nethack/dumplog/1.txt").status == 404);
  CHECK(eventually([&] {
    return on_disk("guests/nethack/xlogfile") == line &&
           on_disk("guests/nethack/whereis/ada.whereis").empty();
  }));
  CHECK_THAT(on_disk("dumps/a/ada/nethack/dumplog/" + start + ".txt"), Catch::Contains("ada"));
  CHECK_THAT(server.get("/scores?mode=nethack").body, Catch::Contains("High scores in NetHack"));
}

TEST_CASE(
    "a captain invites and removes, and a disqualification frees the place until it is reversed") {
  const Server server;
  for (const char* const name : {"ada", "bob", "cat", "olga"}) {
    server.add_player(name);
  }
  REQUIRE(server.gloam({"engine", "add", sample_engine()}).status == 0);
  REQUIRE(server.gloam({"admin", "appoint-organiser", "olga"}).status == 0);
  REQUIRE(run(server.ssh("olga") + Words{"tournament", "create"},
              std::string(period) + "mode = 'delve'\n[clans]\nsize = 2\n")
              .status == 0);
  const auto join = [&](const char* player) {
    return as(server, player, {"join", "cup", "--clan", "Bats"});
  };
  REQUIRE(join("ada").status == 0);
  REQUIRE(join("cat").status == 0);
  CHECK_THAT(as(server, "cat", {"remove", "cup", "ada"}).errors,
             Catch::Contains("only the captain, ada"));
  CHECK(as(server, "ada", {"remove", "cup", "cat"}).status == 0);
  CHECK_THAT(join("cat").errors, Catch::Contains("ask its captain, ada"));
  CHECK(as(server, "ada", {"invite", "cup", "bob"}).status == 0);
  CHECK(as(server, "ada", {"invite", "cup", "cat"}).status == 0);
  CHECK_THAT(as(server, "bob", {"clan", "cup"}).output, Catch::Contains("invited to: bats"));
  CHECK(join("bob").status == 0);
  CHECK_THAT(join("cat").errors, Catch::Contains("is full"));

  play_sample(server, "ada", " h", "--tournament cup");
  const Ran asked = as(server, "olga", {"disqualify", "cup", "ada", "cheating"});
  CHECK(asked.status == 1);
  CHECK_THAT(asked.errors, Catch::Contains("their 1 game") && Catch::Contains("--yes"));
  CHECK(server.list({"scores"}).size() == 1);
  CHECK(as(server, "olga", {"disqualify", "cup", "ada", "cheating", "--yes"}).status == 0);
  CHECK(server.list({"scores"}).empty());
  CHECK(join("cat").status == 0);
  CHECK_THAT(as(server, "cat", {"clan", "cup"}).output, Catch::Contains("the captain bob"));
  CHECK_THAT(as(server, "olga", {"join", "cup"}).errors,
             Catch::Contains("cannot become their rival"));
  CHECK(as(server, "olga", {"reinstate", "cup", "ada", "mistaken"}).status == 0);
  CHECK(server.list({"scores"}).size() == 1);
  CHECK_THAT(as(server, "ada", {"clan", "cup"}).output, Catch::Contains("in no clan"));

  REQUIRE(server.gloam({"admin", "promote", "bob"}).status == 0);
  CHECK_THAT(as(server, "bob", {"disqualify", "cup", "ada", "envy", "--yes"}).errors,
             Catch::Contains("you play in cup"));
  CHECK_THAT(server.gloam({"admin", "reports"}).output, Catch::Contains("disqualify cup ada envy"));
  close_tournament(server, "cup");
  CHECK_THAT(server.gloam({"audit", "--tournament", "cup", "--no-luck"}).output,
             Catch::Contains("SOUND") && Catch::Contains("ada was reinstated by olga"));
}

}  // namespace gloam::test
