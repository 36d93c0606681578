#include <catch2/catch.hpp>

#include <csignal>

#include "tests/end_to_end/guest_games.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/standby.hpp"

namespace gloam::test {
namespace {

void share_client_key(const Server& from, const Server& to) {
  for (const char* const name : {"key", "key.pub"}) {
    std::filesystem::copy_file(from.scratch() / name, to.scratch() / name,
                               std::filesystem::copy_options::overwrite_existing);
  }
}

struct TwoHosts {
  explicit TwoHosts(const Words& assignments = {})
      : east(settings.with(assignments), cluster.url()),
        west(settings.with(assignments), cluster.url()) {
    east.add_player("ada");
    east.add_player("bob");
    share_client_key(east, west);
  }

  SettingsFile settings{shell_entry};
  Cluster cluster;
  Server east;
  Server west;
};

}  // namespace

TEST_CASE_METHOD(TwoHosts, "a sitting that its node never heard of keeps nobody out") {
  east.database().run(R"(
    insert into guest_sittings (account_id, game, node_id)
    select id, 'shell', (select min(id) from nodes) from accounts where name = 'ada')");
  west.resume("ada", "shell").await("ready>");
}

TEST_CASE_METHOD(TwoHosts, "a guest game is watched from another node, and moves there saved") {
  Client first = east.resume("ada", "shell");
  in_shell(first, "echo east > file");
  Client watcher = west.lobby("bob");
  watcher.await("ada, shell").type("w\r").await("ready>");
  first.await("Watching: bob").type("echo seen-$((6*7))\r");
  watcher.await("seen-42").type("thello\r");
  first.await("<bob> hello");

  Client second = west.resume("ada", "shell");
  CHECK(in_shell(second, "cat file; head -1 save") == "east\nsaved\n");
  CHECK(first.await("was hung up on").await_exit() == 0);
  watcher.await("The game has stopped");
}

TEST_CASE_METHOD(TwoHosts, "a dead node's guest game goes on from its last stored folder") {
  Client first = east.resume("ada", "shell");
  in_shell(first, "echo stored > file");
  first.type("exit\r").await_exit();
  Client second = east.resume("ada", "shell");
  in_shell(second, "echo stranded > file");
  east.stop(SIGKILL);

  Client third = west.resume("ada", "shell");
  CHECK(in_shell(third, "cat file; echo moved > file") == "stored\n");
  third.type("exit\r").await_exit();
  east.start(settings.with());
  await_log(east, "guest_folder_not_stored");
  CHECK(contents_of(east.scratch() / "data/guests/set-aside/shell.1/file") == "stranded\n");
  Client fourth = east.resume("ada", "shell");
  CHECK(in_shell(fourth, "cat file") == "moved\n");
}

TEST_CASE_METHOD(TwoHosts, "a login elsewhere waits for a node that restarts, and loses nothing") {
  Client first = east.resume("ada", "shell");
  in_shell(first, "echo latest > file");
  east.stop(SIGKILL);
  Client second = west.resume("ada", "shell");
  second.await("to save");
  // However slow the restart is, the wait does not run out meanwhile.
  const ProcessFreeze freeze({west.id()});
  east.start(settings.with());
  CHECK(eventually(
      [&] { return std::filesystem::is_empty(east.scratch() / "data/guests/running"); }));
  kill(west.id(), SIGCONT);
  CHECK(in_shell(second, "cat file") == "latest\n");
}

TEST_CASE("nodes with one guests.folder share files, and lose nothing when one dies") {
  const Scratch scratch;
  TwoHosts hosts({"guests.folder=" + scratch / "guests"});
  Client first = hosts.east.resume("ada", "shell");
  in_shell(first, "echo mine > file; echo ours > common/file");
  Client bob = hosts.west.resume("bob", "shell");
  CHECK(eventually([&] { return in_shell(bob, "cat common/file") == "ours\n"; }));
  hosts.east.stop(SIGKILL);
  Client second = hosts.west.resume("ada", "shell");
  CHECK(in_shell(second, "cat file; head -1 save") == "mine\nsaved\n");
}

TEST_CASE_METHOD(TwoHosts, "a guest game goes on without the database, and is stored afterwards") {
  Client first = east.resume("ada", "shell");
  first.await("ready>");
  cluster.kill();
  in_shell(first, "echo outage > file");
  first.type("exit\r").await("will be stored");
  cluster.start();
  CHECK(eventually(
      [&] { return std::filesystem::is_empty(east.scratch() / "data/guests/running"); }));
  CHECK(eventually([&] { return west.ask({"who"}).status == 0; }));
  Client second = east.resume("ada", "shell");
  CHECK(in_shell(second, "cat file") == "outage\n");
}

TEST_CASE("a drain waits for a guest game's player, and hangs up on those who have gone") {
  const SettingsFile settings(shell_entry);
  Server server(settings.with({"node.drain_seconds=600"}));
  server.add_player("ada");
  server.add_player("bob");
  Client ada = server.resume("ada", "shell");
  ada.await("ready>");
  server.resume("bob", "shell").await("ready>").drop_connection();
  kill(server.id(), SIGTERM);
  ada.await("Save your game");
  await_log(server, "event=guest_ended game=shell player=bob");
  ada.type("exit\r").await("The server is stopping");
  CHECK(eventually([&] { return !is_alive(server.id()); }));
  CHECK(server.stop(SIGTERM) == 0);
}

TEST_CASE("a backup brings guests' saves, options, shared files, results and recordings") {
  const SettingsFile settings(shell_entry);
  const Server old(settings.with());
  old.add_player("ada");
  Client first = old.resume("ada", "shell");
  in_shell(first, R"(echo a > file; echo b > rc; echo c > common/file; )"
                  R"(printf 'name=ada\tpoints=5\tstarttime=1\tendtime=2\n' > log)");
  first.type("exit\r").await_exit();
  Client playing = old.resume("ada", "shell");
  playing.await("ready>");
  REQUIRE(old.gloam({"backup", old.scratch() / "backup"}).status == 0);

  Server fresh;
  share_client_key(old, fresh);
  fresh.stop(SIGTERM);
  REQUIRE(fresh.gloam({"restore", old.scratch() / "backup", "--replace"}).status == 0);
  CHECK(fresh.gloam({"guest", "save", "shell", "ada", "-"}).status == 0);
  std::filesystem::remove(fresh.scratch() / "known_hosts");
  fresh.start(settings.with());
  Client second = fresh.resume("ada", "shell");
  CHECK(in_shell(second, "cat file rc common/file") == "a\nb\nc\n");
  CHECK_THAT(fresh.get("/guests/shell/xlogfile").body, Catch::Contains("points=5"));
  CHECK(fresh.get("/recordings/1/replay.ttyrec").body ==
        old.get("/recordings/1/replay.ttyrec").body);
  CHECK_THAT(fresh.get("/recordings/1/replay.ttyrec").body, Catch::Contains("ready>"));
}

}  // namespace gloam::test
