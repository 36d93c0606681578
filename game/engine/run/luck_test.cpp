#include "game/engine/run/luck_test.hpp"

namespace gloam::engine {

std::optional<LuckTest::Risk> LuckTest::apply(const protocol::Event& event) {
  using protocol::EventKind;
  const ui::Game& game = run_.game();
  const bool is_command = event.kind == EventKind::key || event.kind == EventKind::time_out;
  if (!is_command || !game.is_in_peril()) {
    run_.apply(event);
    return std::nullopt;
  }
  const ui::Game before = game;
  const std::uint32_t index = run_.events_applied();
  run_.apply(event);
  // A death is not a lucky escape, and counting it would flag honest players.
  if (game.members_dead() > before.members_dead()) {
    foresaw_death_ = true;
    return std::nullopt;
  }
  // A key that rolled no dice, such as one in a menu, has the same result in every trial.
  if (game.rolls_drawn() == before.rolls_drawn()) {
    return std::nullopt;
  }
  ++commands_tried_;
  const Risk risk{index, before.turns(), count_survivals(before, event, index)};
  return risk.survivals < trials ? std::optional(risk) : std::nullopt;
}

int LuckTest::count_survivals(const ui::Game& before, const protocol::Event& event,
                              std::uint32_t index) const {
  int survivals = 0;
  for (int trial = 0; trial < trials; ++trial) {
    ui::Game copy = before;
    copy.change_dice(protocol::digest_parts({"gloam luck trial", protocol::view(action_key_),
                                             std::to_string(index), std::to_string(trial)}));
    copy.apply(event);
    survivals += copy.members_dead() > before.members_dead() ? 0 : 1;
  }
  return survivals;
}

}  // namespace gloam::engine
