#include "game/ui/automation/danger.hpp"

#include <algorithm>

#include "game/ui/automation/routes.hpp"

namespace gloam::ui {
namespace {

static_assert(rules::most_actors <= 64 && content::count_of<content::Status> <= 64);

bool could_get_at_player(const rules::View& view, const rules::Sighting& monster) {
  using rules::Attribute;
  const rules::Actor& actor = view.examine(monster);
  const int distance = steps_between(view.self().at, monster.at);
  const bool is_ranged = actor.has(content::Tactic::shoot) || actor.has(content::Tactic::cast);
  if (distance <= (is_ranged ? content::monster_range + 1 : 1 + actor[Attribute::reach])) {
    return true;
  }
  if (actor[Attribute::aquatic] > 0) {
    return distance <= 2;
  }
  return actor[Attribute::rooted] == 0 &&
         may_be_connected(view, monster.at, actor[Attribute::flying] > 0);
}

bool is_hunting(const rules::Sighting& monster) {
  return !monster.is_ally && monster.awareness == rules::Awareness::hunting && !monster.lurking;
}

}  // namespace

bool is_threat(const rules::View& view, const rules::Sighting& monster) {
  return is_hunting(monster) && could_get_at_player(view, monster);
}

Danger::Danger(const rules::View& view)
    : met_(view.monsters_met()),
      // A shield above its limit fades, and that is no harm.
      reserves_(std::min(view.self().shield, view.self()[rules::Attribute::shield]) +
                view.self().stamina + view.self().health),
      wounds_(thresholds_passed(view.self())),
      marked_(view.marked().contains(view.self().at)) {
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    const rules::Sighting monster = view.sighting(index);
    if (!monster.is_ally && could_get_at_player(view, monster)) {
      const std::uint64_t bit = std::uint64_t{1} << monster.handle;
      enemies_ |= bit;
      awake_ |= monster.awareness != rules::Awareness::asleep && !monster.lurking ? bit : 0;
      threatened_ = threatened_ || is_hunting(monster);
    }
  }
  if (!view.self().has_statuses) {
    return;
  }
  for (const rules::Status status : content::all<rules::Status>) {
    if (view.self().has(status) && about(status).harmful && status != rules::Status::wet) {
      ills_ |= std::uint64_t{1} << content::index(status);
      ailing_ = ailing_ || about(status).damage_percent > 0;
    }
  }
  ailing_ = ailing_ && !view.self().has(rules::Status::burning);
}

bool Danger::has_met_enemy_since(const Danger& before) const {
  return met_ > before.met_ && (enemies_ & ~before.enemies_) != 0;
}

Notice Danger::reason_to_stop(const Danger& before) const {
  if (threatened_) {
    return Notice::enemy_near;
  }
  if (has_met_enemy_since(before) || (awake_ & ~before.awake_) != 0) {
    return Notice::enemy_appeared;
  }
  if ((ills_ & ~before.ills_) != 0) {
    return Notice::afflicted;
  }
  const bool is_expected = before.ailing_ && wounds_ == 0;
  return reserves_ < before.reserves_ && !is_expected ? Notice::hurt : Notice::none;
}

Notice Danger::reason_to_guard(const Danger& before, bool was_a_step) const {
  if (marked_ && !before.marked_ && !(was_a_step && enemies_ == 0)) {
    return Notice::guard_marked;
  }
  if (wounds_ > before.wounds_) {
    return Notice::guard_health;
  }
  const bool newcomer = has_met_enemy_since(before) || (threatened_ && before.enemies_ == 0);
  return was_a_step && newcomer ? Notice::guard_enemy : Notice::none;
}

int thresholds_passed(const rules::Actor& self) {
  const int most = self[content::Attribute::health];
  return (2 * self.health <= most ? 1 : 0) + (4 * self.health <= most ? 1 : 0);
}

}  // namespace gloam::ui
