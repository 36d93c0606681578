#include <catch2/catch.hpp>

#include <future>

#include "tests/end_to_end/scrape.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "web-scoreboard/downloads/recording.hpp"

namespace gloam::test {
namespace {

/// Game 1 has ended.
struct Downloads {
  Downloads() {
    server.add_player("ada");
    Client client = server.play("ada");
    give_up(wait_until_turn(begin_game(client), 3));
    REQUIRE(server.await_verdict(1).at("verdict") == "verified");
  }

  /// Returns the path of the file.
  std::string save(const std::string& target, const std::string& type,
                   const std::string& name) const {
    const Fetched file = server.get(target);
    CAPTURE(target);
    REQUIRE(file.status == 200);
    CHECK(file.header("content-type") == type);
    CHECK(file.header("content-disposition") == "attachment; filename=\"" + name + '"');
    return scratch.write(name, file.body);
  }

  Server server{Words{"--set", "limits.web_exports=2"}};
  Scratch scratch;
  Words replay_targets{"replay.gloam", "replay.ttyrec", "replay.cast"};
};

}  // namespace

TEST_CASE_METHOD(Downloads, "a downloaded replay passes gloam verify with the downloaded engine") {
  const auto game = server.game(1);
  const std::string ruleset = game.at("ruleset");
  const std::string replay =
      save("/games/1/replay.gloam", "application/octet-stream", "gloam-1.gloam");
  const std::string engine =
      save("/engines/" + ruleset, "application/octet-stream", "gloam-engine-" + ruleset);
  const Ran check = run({gloam_program(), "verify", replay, "--engine", engine, "--json", "--data",
                         scratch / "data"});
  REQUIRE(check.status == 0);
  CHECK(nlohmann::json::parse(check.output).at(0).at("verdict") == "verified");

  const std::string hash = protocol::to_hex(protocol::digest(contents_of(engine)));
  CHECK(game.at("engine_hash") == hash);
  const Fetched head = server.get("/engines/" + ruleset, {"--head"});
  CHECK(head.header("gloam-engine-hash") == hash);
  CHECK(head.header("content-length") == std::to_string(contents_of(engine).size()));

  const Fetched dump = server.get("/games/1/dump.txt");
  CHECK(dump.header("content-type") == "text/plain; charset=utf-8");
  const std::string own = run({gloam_program(), "replay", replay, "--engine", engine, "--format",
                               "dump", "--data", scratch / "data"})
                              .output;
  CHECK(protocol::to_hex(protocol::digest(own)) ==
        protocol::decode_replay(contents_of(replay)).replay.result.text("dump_hash"));
  CHECK_THAT(dump.body, Catch::StartsWith(own.substr(0, own.rfind("  ssh play@HOST"))) &&
                            !Catch::Contains("HOST"));
}

TEST_CASE_METHOD(Downloads, "ttyplay and asciinema play downloaded recordings to the last screen") {
  Client ttyplay(
      {"ttyplay", "-n", save("/games/1/replay.ttyrec", "application/x-ttyrec", "gloam-1.ttyrec")});
  Client asciinema(
      {"env", "ASCIINEMA_CONFIG_HOME=" + scratch / "config", "asciinema", "play", "--speed",
       "10000", save("/games/1/replay.cast", "application/x-asciicast", "gloam-1.cast")},
      {.locale = "C.UTF-8"});
  for (Client* const player : {&ttyplay, &asciinema}) {
    CHECK(player->await_exit() == 0);
    CHECK_THAT(player->screen(),
               Catch::Contains(server.game(1).at("cause"), Catch::CaseSensitive::No));
  }
}

TEST_CASE_METHOD(Downloads, "nothing that holds a seed is downloaded before the game is revealed") {
  const auto check_refusals = [&](const std::string& folder, int status) {
    for (const std::string& file : replay_targets) {
      CAPTURE(folder, file);
      CHECK(server.get(folder + file).status == status);
      CHECK(server.get(folder + file, {"--head"}).status == status);
    }
  };
  Client client = server.play("ada");
  begin_game(client);
  check_refusals("/games/2/", 403);
  CHECK(server.get("/games/2/dump.txt").status == 404);
  CHECK_THAT(server.get("/games/2/dump.txt").body, Catch::Contains("has not ended"));
  check_refusals("/games/3/", 404);
  CHECK(server.get("/engines/0000000000000000").status == 404);
  CHECK(server.get("/engines/latest").status == 404);

  // The function `revealed` decides, and not whether the game has ended.
  server.database().run(
      "create or replace function revealed(game games) returns boolean language sql stable return "
      "false");
  check_refusals("/games/1/", 403);
}

TEST_CASE_METHOD(Downloads,
                 "exports past the quota are refused at once and a HEAD needs no place") {
  // An export reads the seed before it starts an engine, so this lock holds it in its place.
  sql::Connection database = server.database();
  database.run("set idle_in_transaction_session_timeout = 0");
  std::vector<std::future<Fetched>> held(2);
  {
    sql::Transaction transaction(database);
    database.run("lock table game_seeds");
    for (auto& answer : held) {
      answer = std::async(std::launch::async, [&] { return server.get("/games/1/replay.cast"); });
    }
    REQUIRE(eventually([&] {
      const auto metrics = scrape(server);
      return metrics.at(R"(gloam_queue_running{queue="exports"})") +
                 metrics.at(R"(gloam_queue_waiting{queue="exports"})") ==
             2;
    }));
    CHECK(server.get("/games/1/replay.ttyrec").status == 429);
    CHECK(server.get("/games/1/replay.cast").status == 429);
    const Fetched head = server.get("/games/1/replay.ttyrec", {"--head"});
    CHECK(head.status == 200);
    CHECK(head.header("content-type") == "application/x-ttyrec");
    CHECK_FALSE(head.headers.contains("content-length"));
    CHECK(server.get("/games/1/dump.txt").status == 200);
    transaction.commit();
  }
  for (auto& answer : held) {
    CHECK(answer.get().status == 200);
  }
  CHECK(eventually([&] { return server.get("/games/1/replay.ttyrec").status == 200; }));
}

TEST_CASE("a recording past its bounds is refused with the way to make it at home") {
  const protocol::Setup setup = practice_setup("moth");
  const daemon::Sandbox sandbox;
  const auto engine = daemon::Engine::load(sandbox, contents_of(real_engine()));
  const protocol::Log log{protocol::key_event(protocol::Key::enter),
                          protocol::key_event(protocol::key_of('.'))};
  const auto record = [&](const web::RecordingBounds& bounds) {
    return web::bounded_recording(sandbox, engine, setup, log, daemon::Recording::ttyrec, {},
                                  bounds);
  };
  const std::string whole = record({});
  CHECK(record({.bytes = whole.size()}) == whole);
  CHECK_THROWS_WITH(record({.bytes = whole.size() - 1}),
                    Catch::Contains("too large") && Catch::EndsWith("--format ttyrec"));
  CHECK_THROWS_WITH(record({.time = std::chrono::seconds(0)}), Catch::Contains("too long"));
}

}  // namespace gloam::test
