#include <catch2/catch.hpp>

#include "tests/end_to_end/guest_games.hpp"

namespace gloam::test {
namespace {

constexpr const char* reporting = R"(printf 'name=%s\tpoints=%s\tstarttime=%s\tendtime=9\n' )";

}  // namespace

TEST_CASE("a shell in a guest game reaches its own folder, the shared files, and no more") {
  const ShellHost host;
  Client bob = host.server.resume("bob", "shell");
  in_shell(bob, "echo secret > bobs-save; echo hello > common/note");
  Client ada = host.server.resume("ada", "shell");
  CHECK(eventually([&] { return in_shell(ada, "cat common/note") == "hello\n"; }));
  CHECK(in_shell(ada, "id -un; ls") == "ada\ncommon  rc\n");
  CHECK(in_shell(ada,
                 "find / -path /usr -prune -o '(' -name bobs-save -o -name '*.toml' -o -name "
                 "PG_VERSION -o -name ticket -o -name shadow ')' -print")
            .empty());
  CHECK(in_shell(ada,
                 "find / -path /usr -prune -o -type d -writable -print | grep -v /dev/pts | "
                 "sort") == "/home/player\n/home/player/common\n/tmp\n");
  CHECK_THAT(in_shell(ada, "touch /usr/x"), Catch::Contains("Read-only"));
  CHECK_THAT(in_shell(ada, "bash -c 'echo > /dev/tcp/127.0.0.1/" +
                               std::to_string(host.server.web_port()) + "'"),
             Catch::Contains("not permitted"));
  CHECK_THAT(in_shell(ada, "unshare -U true"), Catch::Contains("not permitted"));
  CHECK(in_shell(ada, "bash -c 'ulimit -Hv; ulimit -Hu; ulimit -Hc'") == "524288\n16\n0\n");
  CHECK_THAT(in_shell(ada, "for n in 3 4 5 6; do (: >&$n) 2>/dev/null && echo open; done"),
             Catch::Equals(""));
  in_shell(ada, "kill -KILL -1 1");
  CHECK(in_shell(bob, "cat bobs-save") == "secret\n");
}

TEST_CASE("links, pipes and closed folders in a player's folder lead the server nowhere") {
  const ShellHost host;
  const std::string outside = host.server.scratch().write("outside", "name=ada\tpoints=1\n");
  host.visit("ada", "rm rc; ln -s " + outside + " rc; ln -s " + outside + " dump-1; mkfifo pipe; " +
                        "mkdir -p a/b; echo kept > a/b/c; chmod 0 a/b/c a/b a; " + reporting +
                        "ada 5 1 > log; ln -s / common/root; chmod 0 .");
  CHECK(host.visit("ada", "ls | tr '\\n' ' '; cat a/b/c rc") == "a common rc kept\n");
  CHECK(contents_of(outside) == "name=ada\tpoints=1\n");
  const sql::Rows results = host.server.database().run("select * from listed_guest_results");
  REQUIRE(results.size() == 1);
  CHECK_FALSE(results[0].flag("has_dump"));
}

TEST_CASE("what a guest game writes reaches terminals only as cells, and keys reach it whole") {
  const ShellHost host;
  Client ada = host.server.resume("ada", "shell", {.size = {100, 30}});
  CHECK(in_shell(ada, R"(printf '\033]52;c;eA==\007\033]0;title\007\033(0q\033(B\302\267\n')") ==
        "-.\n");
  CHECK_THAT(ada.transcript(), !Catch::Contains("\x1b]"));
  CHECK(in_shell(ada, "stty size") == "30 100\n");
  ada.resize({120, 40});
  CHECK(eventually([&] { return in_shell(ada, "stty size") == "40 120\n"; }));

  ada.type("clear; stty raw -echo; echo RAW$?; head -c 11 | od -An -tx1; stty sane\r")
      .await("RAW0");
  ada.type("\x03\x08\n\x0c\x12\x13\x14\x1f\x1b[A").await("03 08 0a 0c 12 13 14 1f 1b 5b 41");

  Client small = host.server.watch("ada");
  in_shell(ada, R"(printf '\033[38;110Hcorner\033[H')");
  small.await("120x40 arrows:pan").type("\x1b[C\x1b[C\x1b[C\x1b[C\x1b[B\x1b[B\x1b[B\x1b[B");
  small.await("corner");
}

TEST_CASE("a result is its player's whatever name it has, and is taken once") {
  const ShellHost host;
  Client ada = host.server.resume("ada", "shell");
  in_shell(ada, reporting + std::string("bob 70 3 bob 70 3 > log; echo junk >> log; ") +
                    R"(printf 'fell \033[2Jfar' > dump-3)");
  CHECK(ada.type("exit\r").await("It reports 70 points").await_exit() == 0);
  CHECK(host.visit("ada", "ls") == "common  rc\n");
  CHECK(host.server.get("/guests/shell/xlogfile").body ==
        "name=ada\tpoints=70\tstarttime=3\tendtime=9\n");
  CHECK_THAT(host.server.log(), Catch::Contains("guest_result_refused"));
  Client visitor = host.server.lobby();
  visitor.await("Other games").type("ess").await(" 70  ada").type("\r").await("fell ?[2Jfar");
}

TEST_CASE("of a log that players share, each sitting takes its own player's new lines") {
  const SettingsFile settings(
      "[guests.games.shell]\nshared = [\"/var/log/\"]\nresults = \"/var/log/results\"\n"
      "command = ['/bin/sh', '-c', '''" +
      std::string(reporting) + "{name} 1 1 eve 2 2 >> /var/log/results''']\n");
  const Server server(settings.with());
  for (const char* const name : {"ada", "eve"}) {
    server.add_player(name);
  }
  CHECK(server.resume("ada", "shell").await("It reports 1 point:").await_exit() == 0);
  CHECK(server.get("/guests/shell/xlogfile").body ==
        "name=ada\tpoints=1\tstarttime=1\tendtime=9\n");
}

TEST_CASE("bones pass from one player to the next, until they are used up") {
  const ShellHost host;
  host.visit("ada", "echo here lies ada > bonD0.3");
  CHECK(host.visit("bob", "cat bonD0.3") == "here lies ada\n");
  CHECK(host.visit("bob", "cat bonD0.3; rm bonD0.3") == "here lies ada\n");
  CHECK(host.visit("ada", "ls") == "common  rc\n");
}

TEST_CASE("options come from a file, a game can change them, and bad ones are refused") {
  const ShellHost host;
  const auto set = [&](const std::string& game, const std::string& contents) {
    return run(host.server.ssh("ada") + Words{"options", game, "--set"}, contents);
  };
  CHECK(set("Shell", "\xef\xbb\xbfone\r\n\x1b[2Jtwo").status == 0);
  CHECK_THAT(set("shell", std::string("o\0n\0", 4)).errors, Catch::Contains("UTF-16"));
  CHECK_THAT(set("shell", std::string(1'100'000, 'x')).errors, Catch::Contains("1 MiB"));
  CHECK_THAT(set("shell", "").errors, Catch::Contains("empty"));
  CHECK_THAT(set("rogue", "x").errors, Catch::Contains("no guest game 'rogue'"));
  CHECK(host.visit("ada", "wc -c < rc; echo three >> rc") == "12\n");
  CHECK(host.server.ask({"options", "shell", "ada"}).output == "one\n?[2Jtwo\nthree\n");
  CHECK(host.visit("bob", "cat rc").empty());
}

TEST_CASE("an options file of 364 KB comes by the SSH command, the editor and the game") {
  const ShellHost host;
  std::string large;
  for (int number = 0; large.size() < 364'000; ++number) {
    large += "message_colour ^= mute:something happens " + std::to_string(number) + '\n';
  }
  const auto stored = [&](const std::string& player) {
    return host.server.get("/players/" + player + "/options/shell").body;
  };
  const Ran ran = run(host.server.ssh("ada") + Words{"options", "shell", "--set"}, large);
  CHECK_THAT(ran.errors, Catch::Equals(""));
  host.visit("ada", "echo last >> rc");
  CHECK((stored("ada") == large + "last\n"));
  CHECK((host.server.ask({"options", "shell", "ada"}).output == large + "last\n"));

  Client ada = host.server.lobby("ada");
  ada.await("Other games").type("eso").await("something happens").type("first\r\x13");
  ada.await("Saved.");
  CHECK((stored("ada") == "first\n" + large + "last\n"));

  const std::string largest = std::string((1 << 20) - 1, '#') + '\n';
  CHECK(run(host.server.ssh("bob") + Words{"options", "shell", "--set"}, largest).status == 0);
  CHECK((stored("bob") == largest));
}

TEST_CASE("a guest game that will not go is killed, and one that fills its folder is stopped") {
  const ShellHost host({"guests.grace_seconds=0", "guests.save_seconds=1", "guests.folder_mib=1"});
  Client deaf = host.server.resume("ada", "shell");
  deaf.await("ready>").type("echo kept > file; trap '' HUP TERM; echo DEAF$?; exec sleep 999\r");
  deaf.await("DEAF0").drop_connection();
  await_log(host.server, "status=137");

  Client greedy = host.server.resume("ada", "shell");
  greedy.await("ready>").type("rm file; for n in 1 2; do head -c 900000 /dev/zero > $n; done\r");
  CHECK(greedy.await("its files grew too large").await("Nothing of this").await_exit() == 2);
  CHECK(host.visit("ada", "cat file") == "kept\n");
  CHECK(std::filesystem::exists(host.server.scratch() / "data/guests/set-aside/shell.1/2"));
  CHECK_THAT(host.server.get("/metrics").body,
             Catch::Contains("\ngloam_guest_folders_not_stored_total 1\n"));
}

TEST_CASE("a game that saves only by keys gets them, and one that a hang-up kills is reported") {
  const SettingsFile settings(R"(
[guests.games.keyed]
command = ["/bin/sh", "-c", 'cat save; echo waiting; read -r line; echo "got $line" > save']
save_keys = "Sy\r"
[guests.games.frail]
command = ["/bin/sh", "-c", "echo waiting; exec sleep 999"]
)");
  const Server server(settings.with());
  server.add_player("ada");
  const auto hang_up_on = [&](const std::string& game, const std::string& words) {
    Client player = server.resume("ada", game);
    return player.await("waiting").type("\x1c").await("waits").type("h").await(words).await_exit();
  };
  CHECK(hang_up_on("keyed", "was hung up on") == 0);
  server.resume("ada", "keyed").await("got Sy");
  CHECK(hang_up_on("frail", "It did not end") == 2);
}

TEST_CASE("a guest game that stops itself goes on, and chat hides none of its screen") {
  const ShellHost host;
  Client ada = host.server.resume("ada", "shell");
  CHECK(in_shell(ada, "kill -STOP $$; echo on") == "on\n");
  in_shell(ada, "for n in 1 2 3; do printf '%79s\\n' HP-$n; done");
  const Client watcher = host.server.watch("ada");
  CHECK_THAT(ada.await("Watching:").screen(), Catch::Contains("HP-2") && Catch::Contains("HP-3"));
}

TEST_CASE("guest games count against the limits, and a flood of output holds up nobody") {
  const ShellHost host(
      {"guests.running=2", "limits.game_starts_per_hour=2", "guests.recording_mib=1"});
  host.server.add_player("eve");
  Client flood = host.server.resume("ada", "shell", {.size = {400, 150}});
  flood.await("ready>").type("base64 -w 399 /dev/urandom\r");
  Client bob = host.server.resume("bob", "shell");
  CHECK(in_shell(bob, "echo fine") == "fine\n");
  CHECK(host.server.resume("eve", "shell").await("as many guest games").await_exit() == 1);
  CHECK(eventually(
      [&] { return contains(host.server.get("/metrics").body, "\ngloam_guest_games 2\n"); }));

  sql::Connection database = host.server.database();
  const auto chunks = [&] {
    return database
        .run("select min(number), sum(length(frames)) from guest_reels where sitting_id = 1")
        .at(0);
  };
  CHECK(eventually([&] {
    flood.screen();
    return chunks().number("min") > 0;
  }));
  flood.type("\x03").await_exit();
  CHECK(chunks().number("sum") <= 1024 * 1024);

  bob.type("exit\r").await_exit();
  host.visit("bob", "true");
  CHECK(host.server.resume("bob", "shell").await("2 guest games in an hour").await_exit() == 1);
}

TEST_CASE("a player who refuses watchers keeps their guest game and its recordings to themselves") {
  const ShellHost host;
  host.visit("ada", "echo earlier");
  Client ada = host.server.resume("ada", "shell");
  ada.await("ready>");
  Client watcher = host.server.watch("ada");
  watcher.await("ready>");
  Client surfer = host.server.lobby();
  surfer.await("Look up").type("c").await("ready>");
  REQUIRE(eventually([&] {
    return host.server.database().run("select from guest_reels where number = 0").size() == 2;
  }));
  surfer.type("r").await("b bar");
  surfer.resize({40, 10});
  surfer.type("?").await("Up Down scroll").type("\x1b[B\x1b[B\x1b[B\x1b[B").await("q Esc");
  surfer.resize({80, 24});
  ada.type("\x1c").await("waits").type("t/private\r").await("Nobody can watch");
  CHECK(watcher.await("does not want to be watched").await_exit() == 1);
  surfer.await("Waiting for somebody");
  Client visitor = host.server.lobby();
  visitor.await("Look up").type("uada\r").await("other games").type("e").await("all recordings");
  visitor.type("a").await("does not want to be watched");
  Client own = host.server.lobby("ada");
  own.await("Other games").type("esr").await("Recordings of ada").type("G\r").await("earlier");
}

TEST_CASE("a missing program or a bad entry is named at the start, and the other games run") {
  const SettingsFile settings(std::string(shell_entry) + R"(
[guests.games.absent]
command = ["/usr/games/no-such-game"]
[guests.games.typo]
comand = ["/bin/sh"]
[guests.games.sprint]
command = ["/bin/sh"]
[guests.games.unready]
command = ["/bin/sh"]
prepare = ["/bin/sh", "-c", "echo no data files; exit 3"]
[guests.games.garbled]
command = ["/bin/sh"]
before = "if true"
[guests.games.unmounted]
command = ["/bin/sh"]
reads = ["/no/such/folder"]
)");
  const Server server(settings.with());
  for (const char* const words :
       {"'absent' is off: its program /usr/games/no-such-game is missing",
        "there is no field 'comand'; the nearest is command", "'sprint' is off: one of Gloam's own",
        "'unready' is off: prepare failed: no data files",
        "'garbled' is off: before: ", "/no/such/folder"}) {
    CHECK_THAT(server.log(), Catch::Contains(words));
  }
  CHECK_THAT(server.greeting(), Catch::Contains("Guest games:  shell\n"));
  server.add_player("ada");
  CHECK(server.resume("ada", "absent").await("out of order").await_exit() == 2);
  CHECK(server.resume("ada", "shel").await("shell").await_exit() == 1);
  server.resume("ada", "shell").await("ready>");
  server.play("ada").await("recommended");
}

TEST_CASE("a host that forbids namespaces is named at the start, and Gloam's own game runs") {
  const Scratch scratch;
  // This runs the real bubblewrap in a namespace that may create no more namespaces.
  const std::string forbidden =
      scratch.write("bwrap",
                    "#!/bin/sh\nexec /usr/bin/bwrap --unshare-user --disable-userns --dev-bind / / "
                    "/usr/bin/bwrap \"$@\"\n");
  std::filesystem::permissions(forbidden, std::filesystem::perms(0755));
  const SettingsFile settings(shell_entry);
  Server server(settings.with({"guests.bubblewrap=" + forbidden}));
  CHECK_THAT(server.log(), Catch::Contains("'shell' is off: this host forbids the namespaces"));
  server.add_player("ada");
  server.play("ada").await("recommended");
  server.stop(SIGTERM);
  server.start(settings.with({"guests.bubblewrap=/no/bwrap"}));
  CHECK_THAT(server.log(), Catch::Contains("/no/bwrap is missing: install bubblewrap"));
}

TEST_CASE("the server's own folders stay hidden inside a folder that a game may read") {
  const Scratch scratch;
  const std::string config = scratch.write(
      "gloam.toml", std::string(shell_entry) + "reads = { '/mnt' = '" + scratch / "" + "' }\n");
  scratch.write("manual", "read me\n");
  const Server server({"--config", config, "--set", "guests.folder=" + scratch / "guests"});
  server.add_player("ada");
  Client ada = server.resume("ada", "shell");
  CHECK(in_shell(ada, "cat /mnt/manual /mnt/gloam.toml 2>/dev/null; ls -A /mnt/guests") ==
        "read me\n");
}

}  // namespace gloam::test
