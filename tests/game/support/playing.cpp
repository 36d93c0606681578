#include "tests/game/support/playing.hpp"

namespace gloam::testing {

void press(ui::Game& game, std::string_view keys) {
  for (const char key : keys) {
    game.apply(protocol::key_event(protocol::key_of(key)));
  }
}

protocol::Key random_key(core::Stream& rolls) {
  constexpr std::string_view useful =
      "hjklyubnHJKLoooo\t\t\t\t\t\t<>>>.5vxiiidgc/?Q\x10\x1b\x1b\r abcdef";
  if (rolls.percent(90)) {
    return protocol::key_of(useful[rolls.below(useful.size())]);
  }
  const int bound = rolls.percent(80) ? 0xa0 : 0x7fffffff;
  const protocol::Key key = protocol::key_of(rolls.below(bound));
  return ascii(key) == 'S' || rolls.percent(20) ? shifted(key) : key;
}

std::string text_of(const protocol::Screen& screen) {
  std::string text;
  for (int row = 0; row < screen.size().rows; ++row) {
    text += screen.row_text(row) + '\n';
  }
  return text;
}

std::string screen_of(const ui::Game& game, protocol::Size size) {
  protocol::Screen screen(size);
  ui::Viewport viewport;
  game.draw(screen, viewport);
  return text_of(screen);
}

}  // namespace gloam::testing
