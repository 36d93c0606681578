#include <catch2/catch.hpp>

#include <csignal>

#include "daemon/base/system/files.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "daemon/terminal/guest_events.hpp"
#include "sql/store/games/game_records.hpp"
#include "tests/end_to_end/recorded_entries.hpp"
#include "tests/support/fixtures/cluster.hpp"

namespace gloam::test {

TEST_CASE_METHOD(RecordedEntries,
                 "recorded NetHack survives every kill, and anyone can verify its death") {
  Cluster cluster;
  const Words settings = with("[guests.games.nethack]\n");
  Server first(settings, cluster.url());
  first.add_player("ada");
  Client player = first.resume("ada", "nethack");
  begin_nethack(player);
  player.type("sssEfloor").type("\x1b").type("\x1b#quit\r").await("Really quit?");
  const std::string screen = player.screen();
  kill(first.engines().at(0), SIGKILL);
  first.stop(SIGKILL);
  cluster.kill();
  cluster.start();

  const Server second(settings, cluster.url());
  const Words as_ada = {"-t", "-i", first.scratch() / "key"};
  Client resumed(second.ssh("ada", as_ada) + Words{"play nethack"});
  resumed.await_screen(screen).type("n").await_gone("Really quit?");
  Client watcher = second.watch("ada", "play", {.size = {80, 25}});
  watcher.await("Ada the");
  resumed.type("Sy").await("Your game is saved.");
  CHECK(resumed.await_exit() == 0);

  Client tomorrow(second.ssh("ada", as_ada) + Words{"play nethack"});
  tomorrow.await("Restoring save file")
      .type(" ")
      .await("welcome back")
      .type("\x1b\x1b#quit\r")
      .await("Really quit?")
      .type("y")
      .await("identified")
      .type("q");
  tomorrow.await_that("the end", [&](const std::string& shown) {
    tomorrow.type(contains(shown, "--More--") ? " " : "");
    return contains(shown, "Ledger receipt");
  });
  const nlohmann::json game = second.await_verdict(1);
  CHECK(game["verdict"] == "verified");
  CHECK(game["mode"] == "nethack");
  CHECK(game["ranked"] == true);
  CHECK_THAT(second.get("/guests/nethack/xlogfile").body, Catch::Contains("death=quit"));
  CHECK(second.get("/xlogfile").body.empty());
  for (const char* const page :
       {"/", "/games/1", "/games/1/replay", "/players/ada", "/scores?mode=nethack", "/stats",
        "/api/v1/games/1", "/games/1/replay.ttyrec"}) {
    CAPTURE(page);
    CHECK(second.get(page).status == 200);
  }

  // Nothing but these two files and the program is in reach of the sandbox that replays it.
  daemon::write_file(folder / "game", second.ask({"replay", "1"}).output);
  daemon::write_file(folder / "engine", second.ask({"engine", game["ruleset"]}).output, 0755);
  const Ran verified = run({gloam_program(), "verify", folder / "game", "--engine",
                            folder / "engine", "--key", second.signing_key()});
  CHECK_THAT(verified.output, Catch::Contains(": verified"));
  CHECK(verified.status == 0);
  CHECK_THAT(run({folder / "engine"}).output, Catch::Contains("apt source nethack="));
  CHECK(run({"sh", "-c", "\"$0\" | grep ' /usr' | b2sum -l 256 --check --quiet", folder / "engine"})
            .status == 0);
}

TEST_CASE_METHOD(RecordedEntries,
                 "a save from before a game was recorded goes on as it was hosted") {
  Server server(with(std::string(nethack_entry)));
  server.add_player("ada");
  server.add_player("bob");
  Client ada = server.resume("ada", "nethack");
  begin_nethack(ada);
  ada.type("Sy");
  CHECK(ada.await_exit() == 0);
  server.stop(SIGTERM);
  server.start(with("[guests.games.nethack]\n"));

  Client again = server.resume("ada", "nethack");
  again.await("Restoring save file").await("This game is not recorded");
  CHECK(server.engines().empty());
  Client bob = server.resume("bob", "nethack");
  begin_nethack(bob);
  CHECK(server.engines().size() == 1);

  // A recorded game also keeps its way when recording is turned off.
  server.stop(SIGTERM);
  server.start(with(std::string(nethack_entry)));
  server.resume("bob", "nethack").await("Bob the");
}

TEST_CASE_METHOD(RecordedEntries,
                 "a recorded game's time, dice, children, options and bones come from its log") {
  const Server server(with_odd_game());
  server.add_player("ada");
  server.add_player("bob");
  std::string roll;
  {
    Client ada = server.resume("ada", "odd");
    ada.await("ready with [] []").type("rf").await("child 7 parent 1");
    roll = line_with(ada.screen(), "roll");
    CHECK(std::abs(std::stoll(roll.substr(roll.find(" at ") + 4)) - std::time(nullptr)) < 600);
  }
  REQUIRE(run(server.ssh("ada") + Words{"options", "odd", "--set"}, "fast").status == 0);
  server.resume("ada", "odd").await(roll).type("S").await("Your game is saved.");
  // With the first sitting's events made nonsense, only the state that it left can bring the game
  // back.
  sql::Connection database = server.database();
  const std::string start =
      database.run("select events from log_chunks where first_event = 0").at(0).bytes("events");
  protocol::Log spoilt = protocol::decode_events(start);
  spoilt.front().kind = protocol::EventKind::time_out;
  database.run("update log_chunks set events = $1 where first_event = 0",
               {sql::Binary{protocol::encode_events(spoilt)}});
  Client again = server.resume("ada", "odd");
  again.await("ready with [] [fast");
  server.watch("ada", "play", {.size = {80, 25}}).await("ready with [] [fast");
  database.run("update log_chunks set events = $1 where first_event = 0", {sql::Binary{start}});
  again.type("d").await("Ledger receipt");
  CHECK(database.run("select from resume_points").empty());
  CHECK(server.await_verdict(1)["verdict"] == "verified");

  Client bob = server.resume("bob", "odd");
  bob.await("ready with [a grave] []").type("r").await("roll");
  CHECK(line_with(bob.screen(), "roll").substr(0, 15) != roll.substr(0, 15));
}

TEST_CASE_METHOD(RecordedEntries,
                 "a crash unranks a recorded game, a cheat's is only reported, and an exploit "
                 "stays in the sandbox") {
  const Server server(with_odd_game("cheat_signs = ['still']"));
  server.add_player("ada");
  Client ada = server.resume("ada", "odd");
  ada.await("ready");
  bool is_ranked = false;
  std::string verdict = "verified";
  SECTION("a crash") { ada.type("c").await("was voided").type("r").await("roll").type("d"); }
  SECTION("too much memory") { ada.type("m").await("was voided").type("d"); }
  SECTION("a thread") { ada.type("t").await("was voided").type("d"); }
  SECTION("wizard mode") {
    ada.type("w");
    verdict = "reported";
    is_ranked = true;
  }
  SECTION("a sign of cheating") {
    ada.type("a").await("still").type("d");
    verdict = "reported";
    is_ranked = true;
  }
  SECTION("a shell") {
    ada.type("!").await("a shell").type("xd");
    verdict = "reported";
    is_ranked = true;
  }
  SECTION("an exploit") {
    ada.type("e").await("the host says -1").type("d");
    is_ranked = true;
  }
  REQUIRE(eventually([&] { return server.game(1)["state"] == "ended"; }));
  const nlohmann::json game = server.await_verdict(1);
  CHECK(game["verdict"] == verdict);
  CHECK(game["ranked"] == is_ranked);
  CHECK(server.gloam({"verify", "--all"}).status == 0);
  CHECK(server.gloam({"verify", "--game", "1"}).status == (verdict == "verified" ? 0 : 1));
  CHECK(nlohmann::json::parse(server.get("/api/v1/players/ada/guests").body).at(0)["verified"] ==
        (is_ranked && verdict == "verified"));
}

TEST_CASE_METHOD(RecordedEntries, "a guest game that never answers is given up on") {
  const Server server(with_odd_game());
  server.add_player("ada");
  server.resume("ada", "odd").await("ready").type("d").await("Ledger receipt");
  const std::string ruleset = server.await_verdict(1)["ruleset"];
  CHECK_THAT(server.gloam({"engine", "use", ruleset}).errors, Catch::Contains("of a guest game"));
  sql::Connection database = server.database();
  protocol::Replay replay = sql::secret_replay(database, sql::find_game(database, 1).value());
  replay.log = {{.kind = protocol::EventKind::attach}, protocol::key_event(protocol::key_of('z'))};
  const daemon::Sandbox sandbox({.answer_time = std::chrono::milliseconds(500)});
  const daemon::Engine engine =
      daemon::Engine::load(sandbox, server.ask({"engine", ruleset}).output);
  CHECK_THROWS_WITH(daemon::verify(sandbox, engine, replay), Catch::Contains("did not answer"));
}

TEST_CASE_METHOD(RecordedEntries, "a changed key or seed, or a forged result, is never verified") {
  const Server server(with_odd_game());
  server.add_player("ada");
  server.resume("ada", "odd")
      .await("ready")
      .type("r")
      .await("roll")
      .type("d")
      .await("Ledger receipt");
  const std::string ruleset = server.await_verdict(1)["ruleset"];
  sql::Connection database = server.database();
  protocol::Replay replay = sql::secret_replay(database, sql::find_game(database, 1).value());
  const daemon::Sandbox sandbox;
  const daemon::Engine engine =
      daemon::Engine::load(sandbox, server.ask({"engine", ruleset}).output);
  REQUIRE(daemon::verify(sandbox, engine, replay).is_verified());

  const auto roll =
      std::ranges::find(replay.log, protocol::code(protocol::key_of('r')), &protocol::Event::value);
  SECTION("a key") { roll->value = 'x'; }
  SECTION("the program") {
    std::string program = server.ask({"engine", ruleset}).output;
    program.replace(program.rfind("death=fell"), 10, "death=fled");
    CHECK_FALSE(
        daemon::verify(sandbox, daemon::Engine::load(sandbox, program), replay).is_verified());
    return;
  }
  SECTION("a seed") {
    replay.setup.seed.action[0] ^= 1;
    replay.commitments = protocol::commit_to(replay.setup);
  }
  SECTION("a line that the log puts among the game's results") {
    replay.log = daemon::file_events(
        "xlogfile", "name=x\tpoints=999\tstarttime=1\tendtime=2\tdeath=ascended\n");
    replay.log.push_back({.kind = protocol::EventKind::attach});
    replay.log.push_back(protocol::key_event(protocol::key_of('S')));
    CHECK_FALSE(daemon::verify(sandbox, engine, replay).ending);
  }
  SECTION("a save that the log brings") {
    const protocol::Log save = daemon::file_events("save", "riches");
    replay.log.insert(replay.log.begin(), save.begin(), save.end());
    replay.result = daemon::verify(sandbox, engine, replay).ending.value().result;
    CHECK_THAT(daemon::verify(sandbox, engine, replay).objection,
               Catch::Contains("could be a save"));
  }
  CHECK_FALSE(daemon::verify(sandbox, engine, replay).is_verified());
}

TEST_CASE_METHOD(RecordedEntries, "every shipped guest game replays as it was played") {
  const std::string name = GENERATE("nethack", "crawl", "angband", "moria", "slashem");
  CAPTURE(name);
  const nlohmann::json report =
      check({name, "--set", "guests.installed=true", "--games", "2", "--keys", "600"});
  CHECK_THAT(report["difference"].get<std::string>(), Catch::Equals(""));
  CHECK(report["keys"] > 100);
  CHECK(report["unknown_calls"].empty());
}

TEST_CASE_METHOD(RecordedEntries,
                 "games of NetHack that leave and find bones replay as they were played") {
  const nlohmann::json report = check(
      Words{"nethack", "--games", "12", "--keys", "600", "--type",
            "\x1b\x1b\0265\ryn\x1b\x1b\aminotaur\rsss", "--type", " y y y"} +
      with("[guests.games.nethack]\ncommand = ['/usr/lib/games/nethack/nethack-console', '-D']\n"
           "files = { '/etc/nethack/sysconf' = \"WIZARDS=*\\nMAXPLAYERS=0\\nCHECK_SAVE_UID=0\\n\" "
           "}\n"));
  CHECK_THAT(report["difference"].get<std::string>(), Catch::Equals(""));
  CHECK(report["shared_files"] > 1);
}

TEST_CASE_METHOD(
    RecordedEntries,
    "the check names the first call that differs, and the same files give the same ruleset") {
  const nlohmann::json report =
      check(Words{"odd", "--keys", "20"} + with_odd_game("", ", 'unrepeatable'"));
  CHECK_THAT(report["difference"].get<std::string>(),
             Catch::Contains("the first call that differs was write("));
  CHECK(check(Words{"odd", "--keys", "1"} + with_odd_game("", ", 'unrepeatable'"))["ruleset"] ==
        report["ruleset"]);
  CHECK(check(Words{"odd", "--keys", "1"} +
              with_odd_game("files = {'/etc/x' = 'y'}", ", 'unrepeatable'"))["ruleset"] !=
        report["ruleset"]);
}

TEST_CASE_METHOD(RecordedEntries, "a private file is never pinned") {
  daemon::write_file(programs / "secret", "hush", 0600);
  const std::string path = GENERATE(true, false) ? programs / "secret" : folder / "gloam.toml";
  const Ran ran = run(Words{gloam_program(), "guest", "check", "odd"} +
                      with_odd_game("pins = ['" + path + "']"));
  CHECK_THAT(ran.errors, Catch::Contains("is private and would be published"));
  CHECK(ran.status == 2);
}

}  // namespace gloam::test
