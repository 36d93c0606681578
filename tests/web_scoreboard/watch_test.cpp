#include <catch2/catch.hpp>

#include <csignal>

#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/web_scoreboard/watching_page.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/watch/live_wall.hpp"
#include "web-scoreboard/watch/paced_socket.hpp"

namespace gloam::test {
namespace {

struct WatchedPlayer : Client {
  WatchedPlayer(const Server& server, const std::string& name)
      : Client(command_for(server, name), {.locale = "C.UTF-8"}) {
    begin_game(*this);
  }

  static Words command_for(const Server& server, const std::string& name) {
    server.add_player(name);
    return server.ssh(name, {"-t"}) + Words{"play sprint --seed moth"};
  }
};

/// A notice of the player's own makes the screens differ until it has gone.

void await_same_screen(WatchingPage& page, Client& player) {
  page.await("Turn " + std::to_string(turn_on(player.screen())));
  player.await_that("what is watched:\n" + page.screen(),
                    [&](const std::string& screen) { return screen == page.screen(); });
}

std::vector<std::string> players_on(WatchingPage& wall) {
  std::vector<std::string> players;
  for (const auto& tile : wall.latest("tiles")) {
    players.push_back(tile.at("player"));
  }
  return players;
}

void await_players(WatchingPage& wall, const Words& players) {
  wall.await_that([&] { return wall.latest("tiles").is_array() && players_on(wall) == players; });
}

struct WatchingFixture {
  WatchingPage watch(const std::string& name = "ada") const {
    return {server.web_port(), "/socket/watch/" + name};
  }
  WatchingPage wall(int tiles = 6) const {
    return {server.web_port(), "/socket/wall?tiles=" + std::to_string(tiles)};
  }
  bool comes_to_engines(std::size_t count) const {
    return eventually([&] { return server.engines().size() == count; });
  }

  Server server;
  WatchedPlayer ada{server, "ada"};
};

}  // namespace

TEST_CASE_METHOD(WatchingFixture, "browsers share one engine and see what the player sees") {
  WatchingPage first = watch("ADA");
  await_same_screen(first, ada);
  wait_until_turn(ada, 2);
  await_same_screen(first, ada);
  CHECK(first.latest("screen").at("lines").size() < 24);
  CHECK(first.latest("status").at("turns") == "2");
  CHECK(first.latest("show").at("state") == "live");
  {
    WatchingPage second = watch();
    WatchingPage front = wall();
    await_same_screen(second, ada);
    CHECK(front.await("Turn 2", "1").screen("1") == first.screen());
    CHECK(server.engines().size() == 2);

    second.socket().send_text("sheet");
    second.await("Resistances");
    CHECK(server.engines().size() == 3);
    second.socket().send_text("map");
    second.await_that([&] { return second.screen() == first.screen(); });
    CHECK(comes_to_engines(2));
  }
  first.socket().send_text("Q");
  while (first.socket().receive()) {
  }
  CHECK(contains(first.socket().close_reason(), "map, sheet or pack"));
  CHECK(comes_to_engines(1));
  CHECK(typed(server.unfinished_log(1)) == "\r..");
}

TEST_CASE_METHOD(WatchingFixture,
                 "a browser follows a player who leaves and returns and ends and begins again") {
  WatchingPage page = watch();
  page.await_state("live");
  ada.drop_connection();
  page.await_state("left");
  CHECK(contains(server.get("/watch/ada").body, R"(data-state="waiting")"));
  Client again = server.resume("ada", "", {.locale = "C.UTF-8"});
  wait_until_turn(again.await("Turn 0"), 1);
  page.await_state("live").await("Turn 1");
  give_up(again);
  page.await_state("ended").await("This game has ended");
  CHECK(page.latest("show").at("ended_game") == 1);

  Client next = server.play("ada");
  page.await("recommended").await_state("live");
  CHECK(page.latest("show").at("game") == 2);
  CHECK(page.latest("show").at("ended_game") == 1);
}

TEST_CASE("a server with only the web shows a game to its last key through an outage") {
  Cluster cluster;
  const Server host({}, cluster.url());
  Process site(Words{gloam_program(), "serve", "--ssh", "off", "--telnet", "off", "--web",
                     "127.0.0.1:0", "--data", host.scratch() / "web", "--database", cluster.url()});
  const std::string announcement = "web=127.0.0.1:";
  REQUIRE(eventually([&] { return contains(site.output(), announcement); }));
  const int web_port =
      std::stoi(site.output().substr(site.output().find(announcement) + announcement.size()));
  const protocol::Replay death = bot_replay("died");
  host.add_player("ada");
  Client ada = host.play("ada", {"--seed", death.setup.seed_text}, {.locale = "C.UTF-8"});
  ada.await("recommended");
  WatchingPage page(web_port, "/socket/watch/ada");
  page.await("recommended");

  cluster.kill();
  REQUIRE(eventually([&] { return fetch(web_port, "/healthz").status != 200; }));
  ada.type(typed(death.log).substr(0, 1)).await("Paused");
  cluster.start();
  ada.await_gone("Paused");
  const auto middle = death.log.begin() + 100;
  ada.type(typed({death.log.begin(), middle}).substr(1));
  page.await_that([&] { return page.latest("status").at("turns") != "0"; });

  // While it is frozen, the site cannot read the last keys before their chunks have gone.
  kill(site.id(), SIGSTOP);
  ada.type(typed({middle, death.log.end()}));
  const bool has_ended = eventually(
      [&] { return contains(ada.screen(), "Press Enter") && host.game(1).at("state") == "ended"; });
  kill(site.id(), SIGCONT);
  REQUIRE(has_ended);
  page.await_state("ended").await("This game has ended");
  CHECK(turn_on(page.screen()) == death.result.number("turns"));
  CHECK(page.latest("status").at("score") == web::grouped(death.result.number("score")));
  CHECK_FALSE(page.latest("milestones").empty());
}

TEST_CASE_METHOD(WatchingFixture, "a player who refuses watchers leaves every page at once") {
  WatchingPage page = watch();
  WatchingPage front = wall();
  page.await("Turn 0");
  front.await("Turn 0", "1");
  CHECK(contains(server.get("/watch").body, R"(href="/watch/ada")"));

  ada.type("\x14/private\r").await("Nobody can watch").type("\r").await("Turn 0");
  wait_until_turn(ada, 1);
  page.await_state("withheld");
  await_players(front, {});
  CHECK(turn_on(page.screen()) == 0);
  CHECK(turn_on(front.screen("1")) == 0);
  CHECK(comes_to_engines(1));
  CHECK_FALSE(contains(server.get("/watch").body, "/watch/ada"));
  const std::string body = server.get("/watch/ada").body;
  CHECK(contains(body, R"(data-state="withheld")"));
  CHECK_FALSE(contains(body, "Watchman"));
  WatchingPage late = watch();
  CHECK(late.await_state("waiting").latest("show").at("game") == 0);

  ada.type("\x14/public\r");
  page.await("Turn 1");
  late.await("Turn 1");
  front.await("Turn 1", "1");
}

TEST_CASE_METHOD(WatchingFixture, "a banned or deleted account's game is not shown") {
  WatchingPage page = watch();
  page.await("Turn 0");
  // No notice is sent, since that would end the player's session and the game must stay live.
  sql::Connection database = server.database();
  SECTION("banned") { database.run("update accounts set ban_reason = 'spam'"); }
  SECTION("deleted") { database.run("update accounts set is_deleted = true"); }
  page.await_state("withheld");
  CHECK_FALSE(contains(server.get("/watch").body, "/watch/ada"));
}

TEST_CASE("past the limit of viewers a new game gets 429 and a shared one does not") {
  const Server server({"--set", "limits.web_viewers=1"});
  const WatchedPlayer ada{server, "ada"};
  const WatchedPlayer bob{server, "bob"};
  {
    WatchingPage first(server.web_port(), "/socket/watch/ada");
    first.await("Turn 0");
    CHECK(WebSocket(server.web_port(), "/socket/watch/bob").status() == 429);
    CHECK(WebSocket(server.web_port(), "/socket/watch/ada").status() == 101);
    first.socket().send_text("pack");
    first.await_that([&] { return first.latest("show").at("panel") == "refused"; });

    WatchingPage wall(server.web_port(), "/socket/wall");
    wall.await("Turn 0", "1");
    CHECK(players_on(wall).size() == 2);
    CHECK(server.engines().size() == 3);
  }
  CHECK(eventually(
      [&] { return WebSocket(server.web_port(), "/socket/watch/bob").status() == 101; }));
}

TEST_CASE_METHOD(WatchingFixture, "a stalled browser skips frames and holds nobody up") {
  constexpr int last_turn = 2 * web::PacedSocket::most_unseen;
  WatchingPage stalled = watch();
  WatchingPage brisk = watch();
  for (int turn = 1; turn <= last_turn; ++turn) {
    wait_until_turn(ada, turn);
    brisk.await("Turn " + std::to_string(turn));
  }
  for (int count = 0; count < web::PacedSocket::most_unseen; ++count) {
    stalled.receive();
  }
  CHECK(turn_on(stalled.screen()) < last_turn - 1);
  stalled.socket().send_text("seen");
  stalled.receive();
  CHECK(stalled.screen() == brisk.screen());
}

TEST_CASE_METHOD(WatchingFixture, "the wall's tiles come and go and are bounded") {
  {
    WatchingPage wide = wall();
    WatchingPage narrow = wall(1);
    await_players(wide, {"ada"});
    const WatchedPlayer bob{server, "bob"};
    wide.await("Turn 0", "2");
    CHECK(players_on(wide).size() == 2);
    wait_until_turn(ada, 1);
    narrow.await_that([&] { return !players_on(narrow).empty(); });
    CHECK(players_on(narrow).size() == 1);
    ada.drop_connection();
    await_players(wide, {"bob"});
    CHECK(narrow.await("Turn 0", "2").screen("2") == wide.screen("2"));
  }
  CHECK(comes_to_engines(0));
  CHECK(wall(13).socket().status() == 400);
}

TEST_CASE_METHOD(WatchingFixture, "the pages for watching need no script") {
  const WatchedPlayer bob{server, "bob"};
  const auto is_first = [&](const std::string& name) {
    const std::string body = server.get("/watch").body;
    return body.substr(body.find(R"(href="/watch/)") + 13).starts_with(name);
  };
  sql::Connection database = server.database();
  CHECK(eventually([&] {
    database.run("update game_progress set moved_at = now() - interval '1 hour' where game_id = 1");
    return is_first("bob");
  }));
  database.run(
      "update game_progress set moved_at = now() - interval '9 minutes' where game_id = 2");
  wait_until_turn(ada, 1);
  CHECK(eventually([&] { return is_first("ada"); }));

  const std::string body = server.get("/watch/AdA").body;
  CHECK(contains(body, R"(data-state="live")"));
  CHECK(contains(body, "Watchman"));
  CHECK(contains(body, "ssh -t -p " + std::to_string(server.port()) + " play@127.0.0.1 watch ada"));
  CHECK(contains(server.get("/watch").body, "2 live games"));
  CHECK(contains(server.get("/watch?page=2").body, "not that many"));
  CHECK(server.get("/watch?page=0").status == 400);
  CHECK(server.get("/watch/nobody").status == 404);
  CHECK(watch("nobody").socket().status() == 404);
}

TEST_CASE("a game keeps its tile until a rival is clearly more dramatic") {
  const auto ids_after = [](std::int64_t rivals_drama) {
    std::vector<std::int64_t> ids;
    for (const auto& game : web::choose_wall_games({{.id = {.number = 1}, .drama = 30},
                                                    {.id = {.number = 2}, .drama = 10},
                                                    {.id = {.number = 3}, .drama = rivals_drama}},
                                                   2)) {
      ids.push_back(game.id.number);
    }
    return ids;
  };
  CHECK(ids_after(20) == std::vector<std::int64_t>{1, 2});
  CHECK(ids_after(40) == std::vector<std::int64_t>{1, 3});
  CHECK(ids_after(90) == std::vector<std::int64_t>{3, 1});
}

}  // namespace gloam::test
