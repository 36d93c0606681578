#include <catch2/catch.hpp>

#include <csignal>

#include "tests/end_to_end/guest_games.hpp"

namespace gloam::test {
namespace {

std::string shell_sharing_a_file() {
  std::string entry(shell_entry);
  return entry.insert(entry.find("\"common/\""), "\"record\", ");
}

std::uintmax_t disk_taken_by(const std::string& folder) {
  return std::stoull(run({"du", "-sB1", folder}).output);
}

pid_t mirror_under(const Server& server) { return children_of(server.id(), "overfull").at(0); }

}  // namespace

TEST_CASE("however fast a guest game writes, it takes only its share of the disk") {
  const ShellHost host({"guests.folder_mib=1"}, shell_sharing_a_file());
  const std::string guests = host.server.scratch() / "data/guests";
  const std::uintmax_t before = disk_taken_by(guests);
  host.visit("ada", "echo kept > file");
  Client greedy = host.server.resume("ada", "shell");
  greedy.await("ready>");
  greedy.type(
      "trap '' HUP XFSZ; fallocate -n -l 50M record; head -c 9M /dev/zero >> record; "
      "for n in $(seq 30); do head -c 1M /dev/zero > $n; head -c 1M /dev/zero > common/$n; "
      "truncate -s 2M hole$n; done 2>&1 | tail -1; echo END$?\r");
  greedy.await("No space left").await("END0");
  CHECK(disk_taken_by(guests) - before < (5 << 20));
  greedy.await("its files grew past the limit").await_exit();
  CHECK(disk_taken_by(guests) - before < (3 << 20));
  CHECK(host.visit("ada", "cat file; ls common | wc -l") == "kept\n0\n");
}

TEST_CASE("a player who overfills the shared files ends nobody else's sitting") {
  const ShellHost host({"guests.folder_mib=1"}, shell_sharing_a_file());
  host.visit("bob", "echo scores > record; echo ghost > common/ghost");
  Client bob = host.server.resume("bob", "shell");
  Client greedy = host.server.resume("ada", "shell");
  in_shell(greedy, "head -c 1500000 /dev/zero | tee common/1 > record");
  await_log(host.server, "guest_shared_file_put_back");
  greedy.type("exit\r").await_exit();
  CHECK(in_shell(bob, "cat record; echo more >> record; echo new > common/new") == "scores\n");
  bob.type("exit\r").await("has ended").await_exit();
  CHECK(host.visit("ada", "cat record; ls common") == "scores\nmore\nghost  new\n");
}

TEST_CASE("running games see each other's changes to a shared folder") {
  const ShellHost host;
  Client ada = host.server.resume("ada", "shell");
  Client bob = host.server.resume("bob", "shell");
  const auto comes_to = [](Client& shell, const std::string& line, const std::string& printed) {
    return eventually([&] { return in_shell(shell, line + " 2>/dev/null") == printed; });
  };
  in_shell(ada, "mkdir common/a; echo one > common/a/file; echo two > common/b");
  CHECK(comes_to(bob, "cat common/a/file common/b", "one\ntwo\n"));
  in_shell(bob, "rm -r common/a common/b; echo three > common/a; mkdir common/b");
  CHECK(comes_to(ada, "cat common/a; ls -F common", "three\na  b/\n"));
}

TEST_CASE("what a guest game wrote outlasts the death of the daemon and all its processes") {
  ShellHost host;
  Client ada = host.server.resume("ada", "shell");
  in_shell(ada, "mkdir levels; echo deep > levels/9");
  const std::string copy = host.server.scratch() / "data/guests/running/shell.1/files/levels/9";
  REQUIRE(eventually([&] { return std::filesystem::exists(copy); }));
  const pid_t mirror = mirror_under(host.server);
  const pid_t sandbox = children_of(host.server.id(), "bwrap").at(0);
  kill(host.server.id(), SIGSTOP);
  kill(mirror, SIGKILL);
  kill(-sandbox, SIGKILL);
  host.server.stop(SIGKILL);
  host.server.start(host.settings.with());
  CHECK(host.visit("ada", "cat levels/9") == "deep\n");
}

TEST_CASE("a game whose files can no longer be copied is hung up on, with that cause") {
  const ShellHost host;
  host.visit("ada", "echo kept > file");
  Client ada = host.server.resume("ada", "shell");
  ada.await("ready>");
  kill(mirror_under(host.server), SIGKILL);
  CHECK(ada.await("can no longer copy").await("may be lost").await_exit() == 2);
  CHECK(host.visit("ada", "cat file") == "kept\n");
}

TEST_CASE("a full table of descriptors ends no sitting, and loses no save") {
  const ShellHost host;
  Client ada = host.server.resume("ada", "shell");
  in_shell(ada, "echo kept > file");
  // prlimit runs as the server's own user, and so needs no privilege.
  const Words limit = without_root() + Words{"prlimit", "--pid", std::to_string(host.server.id())};
  const std::string usual =
      std::to_string(std::stol(run(limit + Words{"--nofile", "--noheadings", "-oSOFT"}).output));
  // The limit is below the number that are open, so no more can be opened.
  REQUIRE(run(limit + Words{"--nofile=8:"}).errors.empty());
  await_log(host.server, "Too many open files");
  Client newcomer = host.server.lobby();
  await_log(host.server, "event=saturated resource=descriptors");
  newcomer.drop_connection();
  CHECK(in_shell(ada, "cat file") == "kept\n");
  ada.type("exit\r").await("will be stored");
  REQUIRE(run(limit + Words{"--nofile=" + usual + ':'}).errors.empty());
  CHECK(host.visit("ada", "cat file") == "kept\n");
  CHECK_THAT(host.server.log(), !Catch::Contains("too large") && !Catch::Contains("not_stored"));
}

}  // namespace gloam::test
