#include <catch2/catch.hpp>

#include <algorithm>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/standby.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

/// Connects to the second server with the client key of the first.
Words ssh_across(const Server& first, const Server& second, const std::string& user) {
  return second.ssh(user, {"-t", "-oIdentityFile=" + first.scratch() / "key"});
}

void await_bulletin(sql::Connection& listener, std::string_view part) {
  REQUIRE(eventually([&] {
    return std::ranges::any_of(listener.notifications("listen gloam_nodes", {}),
                               [&](const auto& payload) { return contains(payload, part); });
  }));
}

}  // namespace

TEST_CASE("nodes that start at once on an empty database share its keys") {
  const Cluster cluster;
  const Scratch scratch;
  const auto serve = [&](const char* folder) {
    return Words{gloam_program(), "serve", "--ssh",  "127.0.0.1:0",    "--telnet",   "off",
                 "--web",         "off",   "--data", scratch / folder, "--database", cluster.url()};
  };
  Process one(serve("one"));
  Process two(serve("two"));
  const auto keys_of = [](Process& node) {
    REQUIRE(eventually([&] { return contains(node.output(), "Signing key") || node.status(); }));
    INFO(node.errors());
    REQUIRE_FALSE(node.status());
    return node.output().substr(node.output().find("Host key"));
  };
  CHECK(keys_of(one) == keys_of(two));
  sql::Connection database(cluster.url());
  CHECK(eventually([&] { return database.run("select from tournaments").size() >= 2; }));
}

TEST_CASE("connections from one address count on every node until theirs dies") {
  const Cluster cluster;
  const Words options{"--set", "limits.spare_loopback=false", "--set",
                      "limits.connections_per_address=1"};
  Server one(options, cluster.url());
  const Server two(options, cluster.url());
  Client holder(one.ssh("play", {"-b", "127.0.0.7"}));
  holder.await("Register");
  const auto ask_from = [&](const char* address) {
    return run(two.ssh("play", {"-b", address}) + Words{"who"});
  };
  // A client may get in once or twice before the other node has heard the count.
  CHECK(eventually([&] {
    return contains(ask_from("127.0.0.7").errors, "too many connections from your address");
  }));
  CHECK(ask_from("127.0.0.8").status == 0);
  one.stop(SIGKILL);
  CHECK(eventually([&] { return ask_from("127.0.0.7").status == 0; }));
}

TEST_CASE("logins and registrations and requests and messages count on every node") {
  const Cluster cluster;
  const Words options{
      "--set", "limits.spare_loopback=false",     "--set", "limits.logins_per_minute=1",
      "--set", "limits.registrations_per_hour=1", "--set", "limits.messages_per_minute=1",
      "--set", "limits.web_requests_per_minute=1"};
  const Server one(options, cluster.url());
  const Server two(options, cluster.url());
  Client guest = two.lobby();
  guest.await("Register");
  sql::Connection listener = one.database();
  listener.notifications("listen gloam_nodes", {});
  // Notices come in order, so a node that shows the announcement has heard the bulletin.
  const auto await_news = [&](const char* spender) {
    await_bulletin(listener, spender);
    REQUIRE(one.gloam({"admin", "announce", spender}).status == 0);
    guest.await(spender);
  };

  one.lobby().type("rbob\rsecret\rsecret\r").await("Logged in");
  await_news("registration/");
  two.lobby().type("reve\rsecret\rsecret\r").await("Too many registrations");
  one.lobby().type("lbob\rwrong\r").await("do not match");
  await_news("login/");
  two.lobby().type("lbob\rsecret\r").await("Too many login attempts");
  CHECK(one.get("/scores").status == 200);
  await_news("web-request/");
  // The site has a process of its own, which has heard the server once it answers this.
  REQUIRE(two.get("/healthz", {"--interface", "127.0.0.9"}).status == 200);
  CHECK(two.get("/scores").status == 429);

  one.add_player("ada");
  Client player = one.play("ada");
  begin_game(player).type("\x14hello\r").await("<ada> hello");
  await_news("message/");
  Client(ssh_across(one, two, "ada") + Words{"play"})
      .await("Turn ")
      .type("\x14more\r")
      .await("Too many messages");
}

TEST_CASE("a frozen node's game is free and the node writes nothing when it wakes") {
  const Cluster cluster;
  const Server one({}, cluster.url());
  const Server two({}, cluster.url());
  one.add_player("ada");
  Client stale = one.play("ada");
  wait_until_turn(begin_game(stale), 2);
  std::optional<ProcessFreeze> freeze(std::in_place, std::vector{one.id()});
  stale.type("Qyes\r");
  CHECK(eventually([&] { return two.game(1).at("state") == "saved"; }));
  Client fresh(ssh_across(one, two, "ada") + Words{"play"});
  wait_until_turn(fresh.await("Turn 2"), 3);
  const std::string keys = typed(two.unfinished_log(1));

  freeze.reset();
  stale.await("Another login has taken over").await_exit();
  CHECK(typed(two.unfinished_log(1)) == keys);
  CHECK_THAT(keys, !Catch::Contains("Q"));
  give_up(wait_until_turn(fresh, 4));
  CHECK(one.await_verdict(1).at("verdict") == "verified");
}

TEST_CASE(
    "a node that freezes while it verifies a game does not hold up the verdict or give a second") {
  const Cluster cluster;
  const Server one({}, cluster.url());
  one.add_player("ada");
  Client player = one.play("ada");
  begin_game(player);
  sql::Connection database = one.database();
  sql::Connection onlooker = one.database();
  std::optional<ProcessFreeze> freeze;
  {
    const sql::Transaction obstacle(database);
    database.run("set local idle_in_transaction_session_timeout = 0");
    database.run("lock table game_seeds");
    give_up(player);
    REQUIRE(eventually([&] {
      return !onlooker
                  .run(R"(select from pg_locks waiting join pg_locks held using (pid)
                              where not waiting.granted and held.mode = 'RowShareLock'
                                and held.relation = 'verification_jobs'::regclass)")
                  .empty();
    }));
    freeze.emplace(std::vector{one.id()});
  }
  const Server two({}, cluster.url());
  CHECK(two.await_verdict(1).at("verdict") == "verified");
  CHECK(eventually([&] { return contains(two.log(), "has fallen silent"); }));
  const auto last_writer = [&] {
    return onlooker.run("select xmin from games").at(0).text("xmin");
  };
  const std::string writer = last_writer();
  freeze.reset();
  CHECK(eventually([&] { return onlooker.run("select from live_nodes").size() == 2; }));
  CHECK(one.game(1).at("verdict") == "verified");
  CHECK(last_writer() == writer);
}

TEST_CASE("a blitz clock goes on at another node") {
  const Cluster cluster;
  Server one({}, cluster.url());
  const Server two({}, cluster.url());
  one.add_player("ada");
  create_tournament(
      one, cup_rules(
               "quick",
               "[blitz]\nmove_seconds = 1\nbank_seconds = 600\npauses = 2\npause_seconds = 600\n"));
  Client first = play_in(one, "ada", "quick");
  begin_game(first).await("Move 0:00").await_gone("Bank 10:00");
  first.type("\x07").await("Any key goes on").type(" .").await("Turn 1");
  one.stop(SIGKILL);
  Client second(ssh_across(one, two, "ada") + Words{"play --tournament quick"});
  second.await("Ctrl-G pauses (1 left)").await("Bank 9:").type(".").await("Turn 2");
  close_tournament(two, "quick");
  CHECK(two.await_verdict(1).at("verdict") == "verified");
}

TEST_CASE("a new password ends the account's other sessions on every node") {
  const Cluster cluster;
  const Server one({}, cluster.url());
  const Server two({}, cluster.url());
  one.add_password_player("ada");
  Client near = one.lobby();
  Client far = two.lobby();
  Client owner = one.lobby();
  for (Client* const client : {&near, &far, &owner}) {
    client->type("lada\rsecret\r").await("Logged in as ada");
  }
  owner.type("apsecret\rsecond\rsecond\r").await("Your password is changed");
  near.await("changed in another session").await_exit();
  far.await("changed in another session").await_exit();
  owner.type("rsecond\ryes\r").await("not shown again");
}

TEST_CASE("a new password stops a connection that is logged in from opening more sessions") {
  const Server server;
  server.add_player("ada");
  const std::string control = server.scratch() / "control";
  Client owner(server.ssh("ada", {"-M", "-S", control}));
  owner.await("Logged in as ada");
  const Words again = server.ssh("ada", {"-S", control, "-oProxyCommand=false"}) + Words{"who"};
  CHECK(run(again).status == 0);
  owner.type("apsecret\rsecret\r").await("Your password is changed");
  CHECK(eventually([&] { return run(again).status != 0; }));
  owner.type("rsecret\ryes\r").await("not shown again");
}

TEST_CASE("nodes follow a failover and no key that was shown is lost") {
  Cluster primary;
  const Standby standby(primary);
  standby.make_synchronous();
  const Server one({}, standby.url_with_primary_first());
  const Server two({}, standby.url_with_standby_first());
  CHECK_THAT(one.log(), !Catch::Contains("synchronous"));
  one.add_player("ada");
  Client player = one.play("ada");
  wait_until_turn(begin_game(player), 3);
  Client guest = two.lobby();
  guest.await("Register");

  const bool is_killed = GENERATE(true, false);
  std::optional<ProcessFreeze> freeze;
  if (is_killed) {
    primary.kill();
  } else {
    freeze.emplace(standby.processes_of_primary());
  }
  CHECK(turn_on(player.type(".").await("Paused").screen()) == 3);
  standby.promote();
  player.await("Turn 4").await_gone("Paused");
  wait_until_turn(player, 5);
  for (const Server* const node : {&one, &two}) {
    CHECK(eventually([&] {
      return contains(node->log(), "no synchronous standby") &&
             contains(node->log(), "the database is back");
    }));
  }
  if (freeze) {
    freeze.reset();
    primary.kill();
  }
  REQUIRE(one.gloam({"admin", "announce", "Moved house"}).status == 0);
  guest.await("Moved house");
  Client resumed(ssh_across(one, two, "ada") + Words{"play"});
  give_up(resumed.await("Turn 5"));
  player.await("Another login has taken over");
  CHECK(one.await_verdict(1).at("verdict") == "verified");
  CHECK(one.game(1).at("ranked") == true);
}

TEST_CASE("a failover to a standby that was not synchronous unranks the games that it may rewind") {
  Cluster primary;
  const Standby standby(primary);
  const Server server({}, standby.url_with_primary_first());
  server.add_player("ada");
  Client player = server.play("ada");
  wait_until_turn(begin_game(player), 3);
  standby.stop_following();
  wait_until_turn(player, 6);
  primary.kill();
  standby.promote();

  REQUIRE(eventually([&] { return contains(server.log(), "1 unfinished games are marked"); }));
  Client resumed = server.play("ada");
  give_up(resumed.await("Turn 3"));
  const nlohmann::json game = server.await_verdict(1);
  CHECK(game.at("restored") == true);
  CHECK(game.at("ranked") == false);
  CHECK(server.gloam({"ledger", "check"}).status == 0);
}

TEST_CASE("a server warns at its start of a database that does not sync") {
  const Cluster cluster;
  sql::Connection database(cluster.url());
  database.run_script("alter system set fsync = off");
  database.run("select pg_reload_conf()");
  REQUIRE(eventually([&] { return database.run("show fsync").at(0).text("fsync") == "off"; }));
  const Server server({}, cluster.url());
  CHECK_THAT(server.log(), Catch::Contains("set fsync = on"));
  database.run_script("alter system reset fsync");
  database.run("select pg_reload_conf()");
  CHECK(eventually([&] { return contains(server.log(), "safe again"); }));
}

}  // namespace gloam::test
