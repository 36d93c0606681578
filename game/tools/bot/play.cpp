#include "game/tools/bot/play.hpp"

#include "game/engine/run/recorder.hpp"
#include "game/tools/bot/bot.hpp"
#include "game/tools/bot/party_play.hpp"
#include "game/tools/bot/rewinder.hpp"
#include "game/ui/input/keys_for.hpp"

namespace gloam::tools {
namespace {

Usage usage_in(const rules::Hero& hero) {
  const auto flags = [](const auto& array) {
    return std::vector<bool>(array.begin(), array.end());
  };
  return {flags(hero.met), flags(hero.items_seen), flags(hero.items_used), flags(hero.spells_used),
          flags(hero.skills)};
}

PlayedGame record_of(const engine::Recorder& recorder) {
  const rules::Hero& hero = recorder.game().ended_world()->hero();
  return {recorder.log(),
          recorder.result(),
          recorder.game().ending().dump,
          usage_in(hero),
          {hero.spells.size(), {hero.deep_casts.begin(), hero.deep_casts.end()}, hero.has_run_out}};
}

}  // namespace

PlayedGame play_game(const protocol::Setup& setup, const Player& player) {
  return play_with_rewinds(setup, player, {}).game;
}

RewoundGame play_with_rewinds(const protocol::Setup& setup, const Player& player, Rewinds rewinds) {
  constexpr std::uint32_t delay_cs = 25;
  engine::Recorder recorder(setup);
  const ui::Game& game = recorder.game();
  if (game.party_size() > 1) {
    play_as_party(recorder, setup, player);
    return {record_of(recorder), 0};
  }
  const auto type = [&](const Bot::Keys& keys) {
    for (const protocol::Key key : keys) {
      if (!game.has_ended()) {
        recorder.press(key, delay_cs);
      }
    }
  };
  // The game's own streams have other names, so this one says nothing about them.
  core::Stream whims(setup.seed.world, "the bot's whims");
  const auto drawn =
      static_cast<content::Background>(whims.below(content::count_of<content::Background>));
  const auto people = static_cast<content::People>(whims.below(content::count_of<content::People>));
  const content::Background background = player.background.value_or(drawn);
  type(ui::keys_for(background, people));
  Bot bot(player.policy, background, whims);
  Rewinder rewinder(setup, rewinds);
  while (!game.has_ended()) {
    rewinder.remember(recorder, bot);
    type(bot.is_stuck() ? Bot::keys_to_give_up() : bot.next_keys(game.view()));
    while (rewinder.would_undo(game)) {
      type(rewinder.undo(recorder, bot));
    }
  }
  return {record_of(recorder), rewinder.deaths_undone()};
}

}  // namespace gloam::tools
