#include <catch2/catch.hpp>

#include <csignal>

#include "tests/end_to_end/sample_game.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {

TEST_CASE("an added game stands beside Gloam, with its own boards, until it is removed") {
  Server server(many_starts());
  server.add_player("ada");
  CHECK_THAT(server.gloam({"engine", "add", sample_engine()}).output,
             Catch::Contains("beside the other games"));
  const std::int64_t won = win_sample(server, "ada");
  CHECK(server.game(won)["verdict"] == "verified");
  for (const char* const order : {"score", "turns", "time"}) {
    CHECK(server.list({"scores", "--mode", "delve", "--by", order}).at(0)["id"] == won);
  }
  CHECK(server.ask({"scores", "--by", "luck"}).status == 2);
  CHECK_THAT(server.get("/scores?mode=delve").body, Catch::Contains(">ada<"));
  CHECK_THAT(server.get("/wins.atom").body, Catch::Contains("won a game of delve"));
  CHECK_THAT(server.get("/nethack.xlogfile").body, Catch::Contains("death=ascended"));
  server.lobby().await("z) Replay ada's delve").type("z").await("Floor ");

  server.stop(SIGTERM);
  server.start();
  server.lobby("ada").await("Logged in").type("p").await("Play the sprint").await("Play delve");
  server.resume("ada", "delve").await("Floor 0").type(" S").await_exit();
  CHECK(server.gloam({"engine", "remove", "delve"}).status == 0);
  server.resume("ada", "delve").await("Floor 1").type("h").await("went home");
  server.resume("ada", "delve").await("there is no mode").await_exit();
  Client own = server.play("ada");
  wait_until_turn(begin_game(own), 1);
}

TEST_CASE("an author checks and plays an engine with no server") {
  const Scratch scratch;
  const Ran sound = run({gloam_program(), "engine", "check", sample_engine()});
  CHECK(sound.status == 0);
  CHECK_THAT(sound.output,
             Catch::Contains("ok    delve can be watched") && !Catch::Contains("FAIL"));
  CHECK(run({gloam_program(), "engine", "check", real_engine()}).status == 0);

  std::string broken = contents_of(sample_engine());
  const std::string events = "key attach forced_end";
  broken.replace(broken.find(events), events.size(), "key attach forced_and");
  const Ran faulty = run({gloam_program(), "engine", "check", scratch.write("broken", broken)});
  CHECK(faulty.status == 1);
  CHECK_THAT(faulty.output,
             Catch::Contains(
                 "FAIL  The hello has what a server needs: the hello's events lack forced_end"));

  Client local({gloam_program(), "play", "--engine", sample_engine(), "--data", scratch / "data",
                "--out", scratch / "game"});
  local.await("Floor 0").type(" ").await("Floor 1").type("h").await("Press Enter");
  local.await_that("the exit", [&](const std::string& screen) {
    local.type("\r");
    return !contains(screen, "Press Enter") || contains(screen, "points");
  });
  CHECK(local.await_exit() == 0);
  CHECK(run({gloam_program(), "verify", scratch / "game", "--engine", sample_engine(), "--data",
             scratch / "data"})
            .status == 0);
}

}  // namespace gloam::test
