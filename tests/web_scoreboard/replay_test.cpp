#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "game/ui/game.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "web-scoreboard/screens/screen_patch.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;
using nlohmann::json;

/// These keys play seven turns and give up.
constexpr std::string_view short_game_keys = "\r.......Qyes\r";

/// What a page would hold, as it reads a replay's socket.
struct ReplayReader {
  explicit ReplayReader(const Server& server, const std::string& query = "")
      : socket(server.web_port(), "/socket/games/1/replay" + query) {
    REQUIRE(socket.status() == 101);
    outline = read().at("outline");
  }

  const json& read() {
    const auto message = socket.receive();
    REQUIRE(message);
    last = json::parse(*message);
    lines.update(last.at("screen").at("lines"));
    return last;
  }

  void send(const std::string& order) {
    socket.send_text(order);
    ++sent;
  }

  /// Reads until every request has been heard, and what is wanted is shown.
  const json& settle() {
    while (last.at("heard") != sent || last.at("controls").at("playing") == true ||
           last.at("controls").at("step") != last.at("scene").at("step")) {
      read();
    }
    return last.at("scene");
  }

  const json& order(const std::string& message) {
    send(message);
    return settle();
  }

  WebSocket socket;
  int sent = 0;
  json last;
  json outline;
  json lines = json::object();
};

struct ServerWithReplay {
  explicit ServerWithReplay(const Words& options = {}) : server(options) {
    server.add_player("ada");
    server.play("ada", {"--seed", "moth"})
        .await("recommended")
        .type(std::string(short_game_keys))
        .await("Press Enter");
    server.await_verdict(1);
  }

  /// Returns the real rules' screen, in text and colour.
  static json real_lines_after(int steps) {
    ui::Game game(practice_setup("moth"));
    for (const char key : short_game_keys.substr(0, steps)) {
      game.apply(protocol::key_event(protocol::key_of(key)));
    }
    protocol::Screen screen;
    ui::Viewport viewport;
    game.draw(screen, viewport, {.is_onlooker = true});
    return web::screen_patch(protocol::Screen({0, 0}), screen).at("lines");
  }

  Server server;
};

}  // namespace

TEST_CASE_METHOD(ServerWithReplay, "a web replay shows the real rules' screen at every step") {
  const int length = static_cast<int>(short_game_keys.size());
  ReplayReader reader(server);
  CHECK(reader.outline.at("length") == length);
  CHECK(reader.last.at("controls").at("playing") == false);
  CHECK(reader.lines == real_lines_after(0));
  for (int step = length; step >= 0; --step) {
    CAPTURE(step);
    CHECK(reader.order(fmt::format("seek {}", step)).at("step") == step);
    CHECK(reader.lines == real_lines_after(step));
  }

  const json scene = reader.order("seek 3");
  CHECK(scene.at("keys") == json{"Enter", ".", "."});
  CHECK(scene.at("turn") == 2);
  CHECK(scene.at("health") > 0);

  reader.send("speed 6");
  CHECK(reader.order("play").at("step") == length);
  CHECK(reader.last.at("controls").at("speed") == 6);
  CHECK(reader.lines == real_lines_after(length));
}

TEST_CASE_METHOD(ServerWithReplay, "a web replay shows the sheet and the pack") {
  ReplayReader reader(server, "?step=3");
  for (const auto& [panel, word] : {std::pair{"sheet", "Defence"}, {"pack", "Pack"}}) {
    reader.send(fmt::format("panel {}", panel));
    while (!contains(reader.lines.dump(), word)) {
      reader.read();
    }
    CHECK(reader.last.at("controls").at("panel") == panel);
    CHECK(reader.lines != real_lines_after(3));
  }
  reader.send("panel none");
  reader.order("seek 4");
  CHECK(reader.lines == real_lines_after(4));
}

TEST_CASE_METHOD(ServerWithReplay, "links open a web replay at a turn or an event") {
  ReplayReader by_turn(server, "?turn=4");
  CHECK(by_turn.last.at("scene").at("turn") == 4);
  CHECK(by_turn.last.at("controls").at("playing") == false);
  CHECK(by_turn.lines == real_lines_after(5));

  const ReplayReader by_event(server, "?event=" + by_turn.last.at("scene").at("event").dump());
  CHECK(by_event.last.at("scene") == by_turn.last.at("scene"));
  CHECK(by_turn.order("turn 1").at("step") == 2);
  CHECK(by_turn.order("turn 999999").at("step") == short_game_keys.size());

  const json milestone = by_turn.outline.at("milestones").at(0);
  const std::string link = "?event=" + milestone.at("event").dump();
  CHECK(milestone.at("step") == 1);
  CHECK(ReplayReader(server, link).lines == real_lines_after(1));

  const Fetched page = server.get("/games/1/replay?turn=4");
  CHECK(page.status == 200);
  CHECK_THAT(page.body, Contains(R"(data-opening="turn=4")") && Contains("needs JavaScript") &&
                            Contains("/games/1/replay" + link) &&
                            Contains(milestone.at("text").get<std::string>()) &&
                            Contains("/games/1/replay.gloam"));

  for (const auto& [query, name] : {std::pair{"turn=soon", "turn"},
                                    {"event=-1", "event"},
                                    {"turn=99999999999999999999", "turn"},
                                    {"turn=1&event=1", "both"},
                                    {"tern=1", "tern"}}) {
    CAPTURE(query);
    const Fetched refused = server.get(fmt::format("/games/1/replay?{}", query));
    CHECK(refused.status == 400);
    CHECK_THAT(refused.body, Contains(name, Catch::CaseSensitive::No));
    CHECK(WebSocket(server.web_port(), fmt::format("/socket/games/1/replay?{}", query)).status() ==
          400);
  }
}

TEST_CASE("a game has no web replay until it is revealed") {
  const Server server;
  server.add_player("ada");
  Client client = server.play("ada");
  begin_game(client);
  for (const auto& [id, status] : {std::pair{1, 403}, {2, 404}}) {
    CHECK(server.get(fmt::format("/games/{}/replay", id)).status == status);
    CHECK(server.get(fmt::format("/games/{}/replay/vacancy", id)).status == status);
    CHECK(WebSocket(server.web_port(), fmt::format("/socket/games/{}/replay", id)).status() ==
          status);
  }
  give_up(client);
  server.await_verdict(1);
  CHECK(ReplayReader(server).outline.at("length") == 6);
}

TEST_CASE("web replays past the limit get 429 until one closes") {
  const ServerWithReplay fixture({"--set", "limits.web_viewers=1"});
  const Server& server = fixture.server;
  {
    const ReplayReader first(server);
    CHECK(WebSocket(server.web_port(), "/socket/games/1/replay").status() == 429);
    CHECK(server.get("/games/1/replay/vacancy").status == 429);
    CHECK(server.get("/games/1/replay").status == 200);
  }
  REQUIRE(eventually([&] { return server.get("/games/1/replay/vacancy").status == 200; }));
  CHECK(ReplayReader(server).lines == ServerWithReplay::real_lines_after(0));
}

TEST_CASE_METHOD(ServerWithReplay, "a bad message closes a web replay with a reason") {
  const auto reason_for = [&](const std::string& message, bool is_text = true) {
    ReplayReader reader(server);
    is_text ? reader.socket.send_text(message) : reader.socket.send_binary(message);
    CHECK_FALSE(reader.socket.receive());
    return reader.socket.close_reason();
  };
  CHECK_THAT(reason_for(""), Contains("begins with play"));
  CHECK_THAT(reason_for(std::string(60'000, '[')), Contains("begins with play"));
  CHECK_THAT(reason_for("play on"), Contains("play takes nothing"));
  CHECK_THAT(reason_for("seek"), Contains("seek takes a whole number"));
  CHECK_THAT(reason_for("seek -1"), Contains("seek takes a whole number"));
  CHECK_THAT(reason_for("turn 4294967297"), Contains("turn takes a whole number"));
  CHECK_THAT(reason_for("speed 7"), Contains("from -2 to 6"));
  CHECK_THAT(reason_for("panel seed"), Contains("sheet, pack or none"));
  CHECK_THAT(reason_for("play", false), Contains("must be text"));
  CHECK(eventually([&] { return server.engines().empty(); }));
}

}  // namespace gloam::test
