#include "game/ui/automation/danger.hpp"

#include "game/ui/automation/routes.hpp"

namespace gloam::ui {
namespace {

int thresholds_passed(const rules::Actor& self) {
  const int most = self[rules::Attribute::health];
  return (2 * self.health <= most ? 1 : 0) + (4 * self.health <= most ? 1 : 0);
}

}  // namespace

bool is_threat(const rules::View& view, const rules::Sighting& monster) {
  return monster.awareness == rules::Awareness::hunting && !monster.lurking &&
         (about(monster.kind).tactics.contains(content::Tactic::shoot) ||
          may_be_connected(view, monster.at));
}

Danger::Danger(const rules::View& view)
    : met_(view.monsters_met()),
      in_view_(view.monsters_in_view()),
      reserves_(view.self().shield + view.self().stamina + view.self().health),
      wounds_(thresholds_passed(view.self())) {
  for (int index = 0; index < in_view_; ++index) {
    const rules::Sighting monster = view.sighting(index);
    awake_ += monster.awareness != rules::Awareness::asleep && !monster.lurking ? 1 : 0;
    threats_ += is_threat(view, monster) ? 1 : 0;
    marked_ = marked_ || monster.aim == view.self().at;
  }
}

Notice Danger::reason_to_stop(const Danger& before) const {
  if (is_threatened()) {
    return Notice::enemy_near;
  }
  if (met_ > before.met_ || awake_ > before.awake_) {
    return Notice::enemy_appeared;
  }
  return reserves_ < before.reserves_ ? Notice::hurt : Notice::none;
}

Notice Danger::reason_to_guard(const Danger& before, bool was_a_step) const {
  if (marked_ && !before.marked_) {
    return Notice::guard_marked;
  }
  if (wounds_ > before.wounds_) {
    return Notice::guard_health;
  }
  const bool newcomer = met_ > before.met_ || (is_threatened() && before.in_view_ == 0);
  return was_a_step && newcomer ? Notice::guard_enemy : Notice::none;
}

}  // namespace gloam::ui
