#include "game/tools/bot/party_play.hpp"

#include "game/protocol/log/party.hpp"
#include "game/tools/bot/bot.hpp"
#include "game/ui/input/keys_for.hpp"

namespace gloam::tools {
namespace {

struct SeatedBot {
  Bot bot;
  std::uint8_t seat = 0;
  /// The percentage of its chances to move that it takes.
  int speed = 100;
};

void type_at_seat(engine::Recorder& recorder, std::uint8_t seat, const Bot::Keys& keys) {
  constexpr std::uint32_t delay_cs = 12;
  for (const protocol::Key key : keys) {
    if (!recorder.game().has_ended()) {
      protocol::Event event = protocol::key_event(key, delay_cs);
      event.seat = seat;
      recorder.add(event);
    }
  }
}

void take_chance(engine::Recorder& recorder, SeatedBot& seated, core::Stream& rolls) {
  constexpr int one_time_out_in = 2000;
  constexpr int followers_glance_percent = 10;
  const ui::Game& game = recorder.game();
  recorder.look_through(seated.seat);
  const rules::Companion::State state = game.view().member(seated.seat).state;
  const ui::Wait wait = game.wait(seated.seat);
  if (state == rules::Companion::State::stepped_out) {
    type_at_seat(recorder, seated.seat, {protocol::Key::escape});
  } else if (wait.is_waiting) {
    if (wait.seconds > 0 && rolls.below(one_time_out_in) == 0) {
      recorder.add(
          {.kind = protocol::EventKind::time_out, .value = wait.number, .seat = seated.seat});
    }
  } else if (state == rules::Companion::State::standing &&
             (!wait.is_following || rolls.percent(followers_glance_percent))) {
    type_at_seat(
        recorder, seated.seat,
        seated.bot.is_stuck() ? Bot::keys_to_give_up() : seated.bot.next_keys(game.view()));
  }
}

}  // namespace

void play_as_party(engine::Recorder& recorder, const protocol::Setup& setup, const Player& player) {
  core::Stream rolls(setup.seed.world, "the bots' speeds");
  std::vector<std::string> names{setup.player};
  while (std::ssize(names) < recorder.game().party_size()) {
    names.push_back(setup.player + std::to_string(names.size() + 1));
  }
  recorder.add(protocol::party_event(names, protocol::party_clocks[0]));

  std::vector<SeatedBot> bots;
  for (const std::string& name : names) {
    const auto seat = static_cast<std::uint8_t>(bots.size());
    core::Stream whims(setup.seed.world, "the whims of " + name);
    const auto drawn =
        static_cast<content::Background>(whims.below(content::count_of<content::Background>));
    const auto people =
        static_cast<content::People>(whims.below(content::count_of<content::People>));
    const content::Background background = player.background.value_or(drawn);
    type_at_seat(recorder, seat, ui::keys_for(background, people));
    bots.push_back({Bot(player.policy, background, whims), seat, rolls.between(15, 100)});
  }
  while (!recorder.game().has_ended()) {
    SeatedBot& seated = bots[rolls.below(static_cast<int>(bots.size()))];
    if (rolls.percent(seated.speed)) {
      take_chance(recorder, seated, rolls);
    }
  }
  recorder.look_through(0);
}

}  // namespace gloam::tools
