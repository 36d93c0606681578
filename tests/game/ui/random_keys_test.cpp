#include <catch2/catch.hpp>

#include "game/tools/bot/play.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using namespace testing;

TEST_CASE("random keys never crash or hang") {
  core::Stream rolls({}, "random keys");
  std::int64_t deepest = 0;
  for (int seed = 0; seed < 100; ++seed) {
    // Random keys die young, so the bot plays the first part of each game.
    const protocol::Setup setup = sprint_setup("random " + std::to_string(seed));
    const protocol::Log log = tools::play_game(setup).log;
    Game game(setup);
    for (std::size_t event = 0; event < log.size() * seed / 100; ++event) {
      game.apply(log[event]);
    }
    for (int key = 0; key < 3000 && !game.has_ended(); ++key) {
      game.apply(protocol::key_event(random_key(rolls)));
      if (key % 100 == 0) {
        screen_of(game, {80 + key % 90, 24 + key % 31});
      }
    }
    game.apply({.kind = protocol::EventKind::forced_end, .data = "enough"});
    deepest = std::max(deepest, game.ending().result.number("depth"));
  }
  CHECK(deepest == 5);
}

}  // namespace
}  // namespace gloam::ui
