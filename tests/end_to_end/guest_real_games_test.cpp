#include <catch2/catch.hpp>

#include <csignal>

#include "tests/end_to_end/guest_games.hpp"
#include "tests/end_to_end/old_chroot.hpp"

namespace gloam::test {
namespace {

pid_t nethack_under(const Server& server) {
  return children_of(children_of(children_of(server.id(), "bwrap").at(0), "keeper").at(0),
                     "nethack")
      .at(0);
}

void quit_nethack(Client& player) {
  player.type("\x1b\x1b#quit\r").await("Really quit?").type("y").await("identified").type("q");
  player.await_that("the end", [&](const std::string& screen) {
    player.type(contains(screen, "--More--") ? " " : "");
    return contains(screen, "has ended");
  });
}

}  // namespace

TEST_CASE("NetHack is started, watched, dropped, taken up, quit, and found with its recording") {
  const SettingsFile settings(nethack_entry);
  const Server server(settings.with());
  server.add_player("ada");
  server.add_player("bob");
  Client first = server.resume("ada", "nethack");
  begin_nethack(first);
  const pid_t game = nethack_under(server);
  const auto live = server.list({"who"});
  REQUIRE(live.size() == 1);
  CHECK(live[0]["mode"] == "nethack");
  CHECK(live[0]["verdict"] == "reported");

  Client watcher = server.lobby("bob", {.size = {100, 30}});
  watcher.await("Watch a game")
      .type("w")
      .await(">ada")
      .await("NetHack")
      .type("\r")
      .await("Ada the")
      .await("LIVE");
  watcher.type("tmind the newt\r").await("<bob> mind the newt").type("\x1b");
  first.await("<bob> mind the newt").type("\x1c").await("NetHack waits").type("tthanks\r");
  watcher.await("<ada> thanks");
  first.type("\x1b").await("Dlvl:1").type("i").await("(end)");
  watcher.await("(end)");

  first.drop_connection();
  watcher.await("The player has left");
  CHECK(eventually([&] { return server.list({"who"}).empty(); }));
  Client second = server.resume("ada", "NetHack", {.term = "vt100"});
  second.await("(end)");
  CHECK(nethack_under(server) == game);
  watcher.await("LIVE");

  Client third = server.resume("ada", "nethack");
  CHECK(second.await("Another login has taken over").await_exit() == 0);
  quit_nethack(third.await("(end)"));
  CHECK(third.await("points: quit.").await_exit() == 0);
  watcher.await("The game has stopped");

  Client visitor = server.lobby();
  visitor.await("Other games").type("ens").await("as reported by the game").await(" ada ");
  visitor.await("quit").type("r").await("Recordings of ada").type("\r").await("Playing");
  visitor.type("\x1b[F").await("The end").type("\x1b[H").await("Paused").await("frame 0/");
  visitor.type("+++ ").await("The end").type("0").await("frame 0/");
  for (int frame = 1; !contains(visitor.screen(), "Shall I pick"); ++frame) {
    visitor.type(".").await("frame " + std::to_string(frame) + '/');
  }
  CHECK_THAT(server.get("/guests/nethack/xlogfile").body,
             Catch::StartsWith("version=3.") && Catch::Contains("\tname=ada\tdeath=quit\t"));
  CHECK_THAT(server.get("/players/ada").body, Catch::Contains("NetHack"));
  CHECK_THAT(server.get("/recordings/1/replay.ttyrec").body, Catch::Contains("Dlvl:1"));
}

TEST_CASE(
    "NetHack is saved after the grace, at a stop, and when the daemon or the game is killed") {
  const SettingsFile settings(nethack_entry);
  Server server(settings.with({"guests.grace_seconds=0"}));
  server.add_player("ada-val");
  const auto come_back = [&](const std::string& found, const std::string& left, const auto& then) {
    Client player = server.resume("ada-val", "nethack");
    found.empty() ? begin_nethack(player) : await_annotation(player, found);
    annotate_level(player.await("Ada_val the"), left);
    then(player);
  };
  come_back("", "dropped", [&](Client& player) {
    player.drop_connection();
    await_log(server, "event=guest_ended");
  });
  come_back("dropped", "stopped", [&](Client& player) {
    CHECK(server.stop(SIGTERM) == 0);
    player.await("The server is stopping");
    CHECK(std::filesystem::is_empty(server.scratch() / "data/guests/running"));
    server.start(settings.with());
  });
  come_back("stopped", "crashed", [&](Client&) {
    server.stop(SIGKILL);
    server.start(settings.with());
  });
  come_back("crashed", "lost", [&](Client& player) {
    kill(nethack_under(server), SIGKILL);
    CHECK(player.await("ended with status 137").await_exit() == 2);
  });
  // The game comes back from the checkpoint that it wrote as it started.
  come_back("crashed", "half packed",
            [&](Client& player) { player.type("\x1c").await("waits").type("h").await_exit(); });
  const std::string folder = server.scratch() / "folder.tar";
  REQUIRE(
      server.gloam(Words{"guest", "save", "nethack", "ada-val", folder} + settings.with()).status ==
      0);
  REQUIRE(run({"sh", "-ec",
               R"(mkdir "$0.d"; cd "$0.d"; tar xf "$0"; gzip -dk save/*.gz
                  truncate -s 100 save/*.gz; tar cf "$0" .)",
               folder})
              .status == 0);
  REQUIRE(
      server.gloam(Words{"guest", "load", "nethack", "ada-val", folder} + settings.with()).status ==
      0);
  come_back("half packed", "last", [&](Client& player) { quit_nethack(player); });
  CHECK_THAT(server.get("/guests/nethack/xlogfile").body, Catch::Contains("\tname=ada-val\t"));
}

TEST_CASE("two versions of NetHack stand side by side, with options edited in the lobby") {
  const SettingsFile settings(
      std::string(nethack_entry) +
      "[guests.games.old]\nlike = \"nethack\"\ntitle = \"Old Hack\"\nrecorded = false\n");
  const Server server(settings.with({"web.url=https://gloam.example"}));
  server.add_player("ada");
  Client lobby = server.lobby("ada");
  lobby.await("Other games").type("eo").await("Play Old Hack").type("o");
  lobby.await("https://gloam.example/players/ada/options/old").await("NetHack");
  lobby.type(
      "OPTIONS=role:Valkyrie,race:dwarf,gender:female,align:lawful,!legacy\r"
      "OPTIONS=symset:IBMgraphics\r\x1b");
  lobby.await("Save your changes?").type("y").await("Saved.").type("p").await("Ada the Stripling");
  // Even a dark room shows some floor, which in IBMgraphics is not ASCII.
  lobby.await_that("the floor", [](const std::string& screen) {
    return screen.find('.', screen.find('\n')) < screen.find("Ada the Stripling");
  });
  CHECK_THAT(lobby.screen(), !Catch::Contains("??"));
  CHECK_THAT(server.get("/players/ada/options/old").body, Catch::StartsWith("OPTIONS=role:Valk"));
  CHECK_THAT(server.ask({"options", "nethack", "ada"}).output, !Catch::Contains("Valkyrie"));

  Client other = server.resume("ada", "nethack");
  begin_nethack(other);
  CHECK(server.list({"who"}).size() == 2);
  quit_nethack(lobby);
  lobby.await("Press Enter").type("p\r").await("My results").type("m").await("Val Dwa Fem Law");
  CHECK(server.get("/guests/nethack/xlogfile").body.empty());
}

TEST_CASE("a real save of NetHack is imported, and resumed with the old password") {
  const SettingsFile settings(nethack_entry);
  const OldChroot first(settings.with());
  first.server.add_player("Ada");
  Client player = first.server.resume("Ada", "nethack");
  begin_nethack(player);
  annotate_level(player, "before the move");
  player.type("S").await("Really save?").type("y").await_exit();

  const OldChroot second(settings.with());
  second.put("nh366/var/save/1001Ada.gz", first.folder("ada").at("save/5Ada.gz"));
  REQUIRE(second.run_import().status == 0);
  Client lobby = second.server.lobby();
  lobby.type("lada\rpassword\r")
      .await("Logged in as Ada")
      .type("en")
      .await("Play NetHack")
      .type("p");
  await_annotation(lobby, "before the move");
}

TEST_CASE("a save that NetHack deletes as unreadable is among the earlier folders") {
  const SettingsFile settings(nethack_entry);
  const OldChroot host(settings.with());
  host.server.add_player("Ada");
  Client first = host.server.resume("Ada", "nethack");
  begin_nethack(first);
  annotate_level(first, "precious");
  first.type("S").await("Really save?").type("y").await_exit();
  const daemon::FolderFiles good = host.folder("ada");

  daemon::FolderFiles of_other_version = good;
  std::string save = run({"gzip", "-d"}, good.at("save/5Ada.gz")).output;
  save.at(2) = 4;
  of_other_version["save/5Ada.gz"] = run({"gzip"}, save).output;
  host.hosting({"guest", "load", "nethack", "ada", "-"}, daemon::plain_tar(of_other_version));
  Client second = host.server.resume("Ada", "nethack");
  second.await("Version mismatch").type("\x1c").await("waits").type("h").await_exit();
  REQUIRE(host.folder("ada") != of_other_version);

  const auto history =
      nlohmann::json::parse(host.hosting({"guest", "history", "nethack", "ada", "--json"}).output);
  REQUIRE(history.size() == 3);
  CHECK(history[1]["files"]["save/5Ada.gz"] == of_other_version["save/5Ada.gz"].size());
  CHECK_THAT(host.hosting({"guest", "history", "nethack", "ada"}).output,
             Catch::Contains("current") && Catch::Contains("save/5Ada.gz, "));
  REQUIRE(host.hosting({"guest", "revert", "nethack", "ada", history[2]["number"].dump()}).status ==
          0);
  Client third = host.server.resume("Ada", "nethack");
  await_annotation(third, "precious");
  CHECK_THAT(host.server.get("/api/v1/ledger").body, Catch::Contains("revert"));
}

TEST_CASE("Crawl is saved by a hang-up, and its result has its dump") {
  const SettingsFile settings("[guests.games.crawl]\nrecorded = false\n");
  const Server server(settings.with());
  server.add_player("ada");
  REQUIRE(run(server.ssh("ada") + Words{"options", "crawl", "--set"},
              "\xef\xbb\xbfspecies = Minotaur\r\nbackground = Berserker\r\nweapon = mace\r\n")
              .status == 0);
  Client first = server.resume("ada", "crawl", {.locale = "C.UTF-8"});
  first.await("Minotaur of Trog").await("Time: 0.0").type("\x1b\x1bs").await("Time: 1.0");
  first.type("\x1b[24~").await("Crawl waits").type("h");
  CHECK(first.await("Crawl was hung up on").await_exit() == 0);

  const std::int64_t before = std::time(nullptr);
  Client second = server.resume("ada", "crawl");
  second.await("Time: 1.0").type("\x1b\x1b\x11").await("Are you sure").type("yes\r");
  second.await_that("the end", [&](const std::string& screen) {
    second.type("\x1b");
    return contains(screen, "points: quit the game.");
  });
  const sql::Row result =
      server.database().run("select * from listed_guest_results where game = 'crawl'").at(0);
  CHECK(result.text("place") == "D:1");
  CHECK(result.number("ended") >= before);
  CHECK(result.number("ended") <= std::time(nullptr));
  Client visitor = server.lobby();
  visitor.await("Other games").type("ecl").await("Minotaur Berserk").type("\r");
  visitor.await("Dungeon Crawl Stone Soup version");
}

TEST_CASE("Crawl takes the mouse, and outlives logins at other sizes") {
  const SettingsFile settings("[guests.games.crawl]\nrecorded = false\n");
  const Server server(settings.with());
  server.add_player("ada");
  REQUIRE(run(server.ssh("ada") + Words{"options", "crawl", "--set"},
              "species = Minotaur\nbackground = Berserker\nweapon = mace\nmouse_input = true\n")
              .status == 0);
  const Window large{.size = {120, 40}};
  Client first = server.resume("ada", "crawl", large);
  first.await("Minotaur of Trog").await("Time: 0.0").type("\x1b\x1bs").await("Time: 1.0");
  CHECK(contains(first.transcript(), "\x1b[?1006h"));
  first.drop_connection();
  // The messages come into view once the game has the smaller size.
  server.resume("ada", "crawl").await("Time: 1.0").await("Unknown command").drop_connection();
  Client third = server.resume("ada", "crawl", large);
  third.await("Time: 1.0").type("\x1b").await_that("a larger map", [](const std::string& screen) {
    const std::size_t message = screen.find("Unknown command");
    return message != std::string::npos && std::ranges::count(screen.substr(0, message), '\n') > 24;
  });
  third.type("s").await("Time: 2.0").type("\x1b[24~").await("Crawl waits");
  CHECK(contains(third.transcript(), "\x1b[?1006l"));
}

TEST_CASE("Meta-p as one byte asks NetHack's question about praying") {
  const SettingsFile settings(nethack_entry);
  const Server server(settings.with());
  server.add_player("ada");
  Client player = server.resume("ada", "nethack");
  begin_nethack(player);
  player.type("\xf0").await("Are you sure you want to pray?");
}

TEST_CASE("Angband takes arrows, and is saved although it ignores a hang-up") {
  const SettingsFile settings("[guests.games.angband]\nrecorded = false\n");
  const Server server(settings.with({"guests.grace_seconds=0"}));
  server.add_player("ada");
  Client first = server.resume("ada", "angband");
  first.await("Press any key").type(" ").await("Female").type("a").await("Half-Troll");
  first.type("\x1b[B\r").await("Warrior").type("a").await("Point-based").type("\r");
  first.await_that("the town", [&](const std::string& screen) {
    first.type(contains(screen, "Cur AC") ? "" : "\r");
    return contains(screen, "Cur AC");
  });
  first.await("Half-Elf").drop_connection();
  await_log(server, "event=guest_ended");
  Client second = server.resume("ada", "angband");
  second.await("Press any key").type(" ").await("Town").await("Half-Elf");
}

}  // namespace gloam::test
