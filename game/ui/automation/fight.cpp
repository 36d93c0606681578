#include "game/ui/automation/fight.hpp"

#include <algorithm>
#include <tuple>

#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/routes.hpp"

namespace gloam::ui {

void fight_nearest(Session& session) {
  const rules::View view = session.view();
  const auto monsters = view.sightings();
  if (monsters.empty()) {
    session.interface.notice = Notice::no_enemy;
    return;
  }
  const rules::Sighting& target =
      *std::ranges::min_element(monsters, {}, [&](const rules::Sighting& monster) {
        const bool in_reach = view.can_strike(monster);
        return std::tuple(!in_reach, !is_threat(view, monster),
                          in_reach ? monster.vitality : steps_between(view.self().at, monster.at));
      });
  if (view.can_strike(target)) {
    session.act({.verb = rules::Verb::strike, .target = target.at});
  } else if (const auto cell = step_towards(view, target)) {
    session.act({.verb = rules::Verb::step, .target = *cell});
  } else {
    session.interface.notice = Notice::no_way;
  }
}

}  // namespace gloam::ui
