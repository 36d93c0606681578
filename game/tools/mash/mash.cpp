#include "game/tools/mash/mash.hpp"

#include <algorithm>
#include <mutex>

#include "game/content/places/mode.hpp"
#include "game/core/random/stream.hpp"
#include "game/tools/batch/batch.hpp"
#include "game/ui/game.hpp"

namespace gloam::tools {
namespace {

using protocol::Key;

/// Half of the bot's games are descents, which have most of the places.
constexpr std::array modes_in_turn{content::Mode::descent, content::Mode::sprint,
                                   content::Mode::descent, content::Mode::arena,
                                   content::Mode::descent, content::Mode::tutorial};
constexpr int most_keys_for_a_game = 20'000;
constexpr int bursts_in_a_game = 50;

Key any_key(core::Stream& rolls) {
  // Esc and Enter are repeated, so that panels are often left and their choices made.
  constexpr std::string_view common =
      "hjklyubnhjklyubnHJKLo\t\t\t<>.5vxXiiaadgffFzzmmtcDA/?=abcdef \x06\x10"
      "\x1b\x1b\x1b\x1b\x1b\x1b\x1b\x1b\r\r\r\r\r\r\r";
  const int kind = rolls.below(100);
  if (kind < 70) {
    return protocol::key_of(common[rolls.below(common.size())]);
  }
  // The rest are any control, character or named key, and now and then any code at all.
  const Key key = protocol::key_of(rolls.below(kind < 99 ? 0xa0 : 0x7fffffff));
  return rolls.percent(8) ? shifted(key) : key;
}

void draw_at_odd_size(const ui::Game& game, ui::Viewport& viewport, core::Stream& rolls) {
  const bool is_odd = rolls.percent(60);
  const int columns = is_odd ? rolls.between(1, 170) : protocol::standard_size.columns;
  const int rows = is_odd ? rolls.between(1, 60) : protocol::standard_size.rows;
  ui::Extras extras;
  if (rolls.percent(15)) {
    extras.is_onlooker = true;
    extras.page = static_cast<ui::Extras::Page>(rolls.below(3));
    extras.overlay = "A line over the map\nand another";
  }
  if (const int frames = game.animation_frames(); frames > 0) {
    extras.frame = rolls.below(frames);
  }
  protocol::Screen screen(protocol::drawable_size(columns, rows));
  game.draw(screen, viewport, extras);
}

/// A death does not waste the rest of the burst: it begins again from the same point.
void press_burst(const ui::Game& start, int keys, core::Stream& rolls, Mashed& mashed) {
  constexpr int drawing_percent = 3;
  ui::Game game = start;
  ui::Viewport viewport;
  for (int pressed = 0; pressed < keys; ++pressed) {
    const int turns_before = game.turns();
    game.apply(protocol::key_event(any_key(rolls)));
    ++mashed.keys;
    mashed.turns += game.turns() - turns_before;
    if (rolls.percent(drawing_percent) || game.has_ended()) {
      draw_at_odd_size(game, viewport, rolls);
      ++mashed.screens;
    }
    if (game.has_ended()) {
      mashed.endings += game.ending().dump.empty() ? 0 : 1;
      game = start;
    } else if (game.wants_to_leave()) {
      game.apply({.kind = protocol::EventKind::attach});
    }
  }
  game.take_milestones();
  game.hash();
  mashed.places.insert(game.status().text("place"));
}

Mashed mash_one_game(const protocol::Setup& setup, int keys) {
  const protocol::Log log = play_game(setup).log;
  core::Stream rolls(setup.seed.world, "random keys");
  ui::Game game(setup);
  Mashed mashed;
  std::size_t replayed = 0;
  for (int burst = 0; burst < bursts_in_a_game; ++burst) {
    for (; replayed < log.size() * burst / bursts_in_a_game; ++replayed) {
      game.apply(log[replayed]);
    }
    press_burst(game, (keys + burst) / bursts_in_a_game, rolls, mashed);
  }
  return mashed;
}

}  // namespace

Mashed mash(const std::string& seed, int keys, const Progress& progress) {
  const int games = std::max<int>(keys / most_keys_for_a_game, modes_in_turn.size());
  Mashed sum;
  std::mutex sum_mutex;
  const auto mash_one = [&](int number) {
    const std::string mode(about(modes_in_turn[number % modes_in_turn.size()]).name);
    const Mashed mashed = mash_one_game(setup_for(mode, seed + '-' + std::to_string(number + 1)),
                                        (keys + number) / games);
    const std::scoped_lock lock(sum_mutex);
    sum.keys += mashed.keys;
    sum.turns += mashed.turns;
    sum.screens += mashed.screens;
    sum.endings += mashed.endings;
    sum.places.insert(mashed.places.begin(), mashed.places.end());
  };
  run_on_every_core(games, mash_one, progress);
  return sum;
}

}  // namespace gloam::tools
