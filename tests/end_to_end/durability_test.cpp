#include <catch2/catch.hpp>

#include "game/ui/game.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

std::string keys_logged(const Server& server) { return typed(server.unfinished_log(1)); }

/// Awaits the very screen that the stored log gives, which may be a page that names no turn.
ui::Game await_resumed(const Server& server, Client& client, const protocol::Setup& setup) {
  ui::Game game(setup);
  client.await_that("the screen of the stored log", [&](const std::string& shown) {
    game = ui::Game(setup);
    for (const protocol::Event& event : server.unfinished_log(1)) {
      if (event.kind == protocol::EventKind::key || event.kind == protocol::EventKind::attach) {
        game.apply(event);
      }
    }
    ui::Viewport viewport;
    protocol::Screen screen;
    game.draw(screen, viewport);
    return shown == as_client_sees(screen);
  });
  return game;
}

/// Counts the keys of at least so many events. It goes on past any page that hides the turn.
std::size_t keys_until_a_turn_shows(const protocol::Replay& replay, std::size_t least_events) {
  ui::Game game(replay.setup);
  protocol::Log played;
  for (const protocol::Event& event : replay.log) {
    game.apply(event);
    played.push_back(event);
    if (played.size() >= least_events) {
      ui::Viewport viewport;
      protocol::Screen screen;
      game.draw(screen, viewport);
      if (turn_on(as_client_sees(screen)) == game.turns()) {
        break;
      }
    }
  }
  return typed(played).size();
}

/// Plays in a practice game whose every screen can be foretold.
struct PredictedGame {
  explicit PredictedGame(const Server& host) : server(host) {
    server.add_player("ada");
    reconnect();
    press("\r..");
  }

  void reconnect() {
    client.emplace(server.ssh("ada", {"-t"}) + Words{"play sprint --seed moth"});
    client->await_screen(expected());
  }

  void press(std::string_view more) {
    for (const char key : more) {
      keys += key;
      client->type({&key, 1}).await_screen(expected());
    }
  }

  std::string expected() const { return screen_after(practice_setup("moth"), keys); }

  void finish() {
    CHECK(keys_logged(server) == keys);
    press("Qyes\r");
    CHECK(server.await_verdict(1).at("verdict") == "verified");
  }

  const Server& server;
  std::string keys;
  std::optional<Client> client;
};

}  // namespace

TEST_CASE("a killed engine is restarted from the log") {
  const Server server;
  PredictedGame play(server);
  for (int round = 0; round < 10; ++round) {
    REQUIRE(server.engines().size() == 1);
    kill(server.engines().front(), SIGKILL);
    play.press(".");
  }
  play.finish();
}

TEST_CASE("a killed daemon loses no key that was shown") {
  Server server;
  PredictedGame play(server);
  const pid_t engine = server.engines().at(0);
  server.stop(SIGKILL);
  CHECK(play.client->await_exit() == 255);
  CHECK(eventually([&] { return !is_alive(engine); }));
  server.start();
  CHECK(server.list({"who"}).empty());
  play.reconnect();
  play.finish();
}

TEST_CASE("a daemon killed amid a stream of keys resumes at or after what was shown") {
  const Cluster cluster;
  Server server({}, cluster.url());
  server.add_player("ada");
  const protocol::Replay game = bot_replay("won");
  const std::string keys = typed(game.log);
  std::optional<Client> client;
  client.emplace(server.ssh("ada", {"-t"}) + Words{"play sprint --seed", game.setup.seed_text});
  int first_turn = await_resumed(server, *client, game.setup).turns();
  std::size_t sent = 0;
  for (const std::size_t quarters : {1, 2, 3}) {
    const std::size_t goal = keys_until_a_turn_shows(game, game.log.size() * quarters / 4);
    int shown = 0;
    client->type(keys.substr(sent, goal - sent)).await_that("a later turn", [&](const auto& text) {
      shown = turn_on(text);
      return shown > first_turn;
    });
    server.stop(SIGKILL);
    server.start();

    client.emplace(server.ssh("ada", {"-t"}) + Words{"play"});
    first_turn = await_resumed(server, *client, game.setup).turns();
    CHECK(first_turn >= shown);
    const std::string logged = keys_logged(server);
    REQUIRE(keys.starts_with(logged));
    sent = logged.size();
  }
  client->type(keys.substr(sent)).await("Press Enter");
  const auto ended = server.await_verdict(1);
  CHECK(ended.at("verdict") == "verified");
  CHECK(ended.at("score") == game.result.number("score"));
}

TEST_CASE("ten thousand keys that take no turn and then a kill lose nothing and change no roll") {
  const Words unhurried{"--set", "limits.keys_per_second=100000"};
  Server server(unhurried);
  server.add_player("ada");
  const protocol::Replay game = bot_replay("won");
  const std::size_t half = game.log.size() / 2;
  std::string keys = typed({game.log.begin(), game.log.begin() + 1});
  for (int count = 0; count < 2500; ++count) {
    keys += "?\x1b[27ui\x1b[27u";
  }
  keys += typed({game.log.begin() + 1, game.log.begin() + static_cast<long>(half)});
  Client client = server.play("ada", {"--seed", game.setup.seed_text});
  // Until the terminal is raw, it takes only one line's worth.
  client.await("recommended").type(keys).await_that("every key", [&](const auto&) {
    return keys_logged(server) == keys;
  });
  server.stop(SIGKILL);

  server.start(unhurried);
  CHECK(keys_logged(server) == keys);
  server.resume("ada")
      .await("Turn ")
      .type(typed({game.log.begin() + static_cast<long>(half), game.log.end()}))
      .await("Press Enter");
  const auto ended = server.await_verdict(1);
  CHECK(ended.at("verdict") == "verified");
  CHECK(ended.at("keys") == game.result.number("keys") + 10'000);
  CHECK(ended.at("turns") == game.result.number("turns"));
  CHECK(ended.at("score") == game.result.number("score"));
}

TEST_CASE("a killed private PostgreSQL is started again and loses no key") {
  const Server server;
  PredictedGame play(server);
  kill_postgres(children_of(server.id(), "postgres").at(0));
  play.press(".");
  play.finish();
}

TEST_CASE("without the database play pauses with a notice and then goes on") {
  Cluster cluster;
  const Server server({}, cluster.url());
  PredictedGame play(server);
  cluster.kill();
  Client& client = *play.client;
  CHECK(turn_on(client.type(".").await("Paused").screen()) == 2);
  client.type("....");
  // By the time that this round trip is over, those keys have long arrived.
  const Ran refused = server.ask({"scores"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.errors, Catch::Contains("database is away"));

  cluster.start();
  play.keys += '.';
  client.await_screen(play.expected());
  play.finish();
}

TEST_CASE("a key is not shown until it is committed") {
  const Server server;
  PredictedGame play(server);
  sql::Connection database = server.database();
  {
    const sql::Transaction obstacle(database);
    database.run("lock table log_chunks");
    CHECK(turn_on(play.client->type(".").await("Paused").screen()) == 2);
  }
  play.keys += '.';
  play.client->await_screen(play.expected());
  play.finish();
}

TEST_CASE("a death is not undone by killing the server before it is recorded") {
  const Cluster cluster;
  Server server({}, cluster.url());
  server.add_player("ada");
  const protocol::Replay game = bot_replay("died");
  sql::Connection database = server.database();
  {
    const sql::Transaction obstacle(database);
    database.run("lock table game_records in exclusive mode");
    server.play("ada", {"--seed", game.setup.seed_text}).type(typed(game.log)).await("Press Enter");
    server.stop(SIGKILL);
  }
  SECTION("if the player never comes back") { server.start(); }
  SECTION("if the player comes back before the server has looked") {
    database.run("update leases set examined_events = event_count");
    server.start();
    server.resume("ada").await("Press Enter");
  }
  CHECK(server.await_verdict(1).at("score") == game.result.number("score"));
  CHECK(server.list({"games"}).size() == 1);
}

TEST_CASE("a second login takes the game over at once") {
  const Server server;
  PredictedGame play(server);
  Client older = server.lobby("ada");
  older.await("open elsewhere").type("t").await_screen(play.expected());
  play.client->await("Another login has taken over").await_exit();

  play.reconnect();
  older.await("Another login has taken over").type("...");
  play.press(".");
  CHECK(server.engines().size() == 1);
  play.finish();
}

TEST_CASE("a login on another node takes over and the first can no longer write") {
  const Cluster cluster;
  const Server first({}, cluster.url());
  const Server second({}, cluster.url());
  PredictedGame play(first);
  const Words ssh = second.ssh("ada", {"-t", "-i", first.scratch() / "key"}) + Words{"play"};

  SECTION("when it is told") {
    Client(ssh).await_screen(play.expected());
    play.client->await("Another login has taken over");
  }
  SECTION("when it was frozen") {
    kill(first.id(), SIGSTOP);
    play.client->type("?");
    play.keys += '.';
    Client(ssh).await("Turn 2").type(".").await_screen(play.expected());
    kill(first.id(), SIGCONT);
    play.client->await("Another login has taken over");
  }
  play.reconnect();
  play.finish();
}

TEST_CASE("logins that race for a game leave one writer") {
  const Server server;
  server.add_player("ada");
  std::vector<std::unique_ptr<Client>> clients(6);
  for (auto& client : clients) {
    client = std::make_unique<Client>(server.ssh("ada", {"-t"}) + Words{"play sprint"});
  }
  const auto count_showing = [&](std::string_view text) {
    return std::ranges::count_if(clients, [&](auto& one) { return contains(one->screen(), text); });
  };
  CHECK(eventually([&] { return count_showing("taken over") == 5; }));
  CHECK(eventually([&] { return count_showing("recommended") == 1; }));
  CHECK(server.list({"games"}).size() == 1);
}

TEST_CASE("Ctrl-C leaves a game and the lobby while the database hangs") {
  const Server server;
  PredictedGame play(server);
  Client browser = server.lobby();
  browser.await("Register");
  sql::Connection database = server.database();
  const sql::Transaction obstacle(database);
  database.run("lock table log_chunks, games");
  CHECK(play.client->type(".").await("Paused").type("\x03").await_exit() == 0);
  CHECK(browser.type("s").await("Waiting for the database").type("\x03").await_exit() == 0);
}

}  // namespace gloam::test
