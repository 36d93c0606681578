#include "game/ui/automation/fight.hpp"

#include <algorithm>
#include <tuple>

#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/routes.hpp"
#include "game/ui/input/targets.hpp"

namespace gloam::ui {
namespace {

std::optional<rules::Command> attack_on(const Session& session, const rules::Sighting& enemy) {
  const rules::View view = session.view();
  if (view.can_strike(enemy)) {
    return rules::Command{.verb = rules::Verb::strike, .target = enemy.at};
  }
  if (session.options.aiming() != Aiming::by_hand && view.can_shoot(enemy) &&
      !endangered_ally(view, view.shot(), enemy.at)) {
    return rules::Command{.verb = rules::Verb::shoot, .target = enemy.at};
  }
  return std::nullopt;
}

}  // namespace

void fight_nearest(Session& session) {
  const rules::View view = session.view();
  using Urgency = std::tuple<bool, bool, int, int>;
  core::FixedList<Urgency, rules::most_actors> enemies;
  core::CellSet threats;
  core::CellSet all;
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    if (const rules::Sighting monster = view.sighting(index); !monster.is_ally) {
      const bool in_reach = view.can_strike(monster);
      threats.set(monster.at, is_threat(view, monster));
      all.insert(monster.at);
      enemies.push_back({!in_reach, !threats.contains(monster.at),
                         in_reach ? monster.vitality : steps_between(view.self().at, monster.at),
                         index});
    }
  }
  std::ranges::sort(enemies);
  for (const Urgency& enemy : enemies) {
    if (const auto command = attack_on(session, view.sighting(std::get<3>(enemy)))) {
      session.act(*command);
      return;
    }
  }
  // Distance is by walking, because the nearest in a straight line can change with each step round
  // a lake.
  for (const core::CellSet* quarry : {&threats, &all}) {
    const auto cell = step_towards(view, *quarry);
    if (cell && view.known_passable().contains(*cell)) {
      session.act({.verb = rules::Verb::step, .target = *cell});
      return;
    }
  }
  session.interface.notice = enemies.empty() ? Notice::no_enemy : Notice::no_way;
}

}  // namespace gloam::ui
