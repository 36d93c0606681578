#include "game/tools/bot/play.hpp"

#include "game/engine/run/recorder.hpp"
#include "game/tools/bot/bot.hpp"

namespace gloam::tools {

PlayedGame play_game(const protocol::Setup& setup) {
  constexpr std::uint32_t delay_cs = 25;
  // Many times what a game takes. A bot that gets this far is going in circles.
  constexpr std::size_t patience_events = 20'000;
  engine::Recorder recorder(setup);
  const auto type = [&](std::string_view keys) {
    for (const char key : keys) {
      if (!recorder.game().has_ended()) {
        recorder.press(protocol::key_of(key), delay_cs);
      }
    }
  };
  // The seed only spreads a batch of games over the backgrounds. The bot never sees it.
  const int background = setup.seed.world[0] % content::count_of<content::Background>;
  type(std::string(1, static_cast<char>('a' + background)));
  Bot bot;
  while (!recorder.game().has_ended()) {
    type(recorder.log().size() < patience_events ? bot.next_keys(recorder.game().view())
                                                 : "\x1bQyes\r");
  }
  return {recorder.log(), recorder.result()};
}

}  // namespace gloam::tools
