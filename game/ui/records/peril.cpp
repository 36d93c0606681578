#include "game/ui/records/peril.hpp"

#include <algorithm>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {
namespace {

using rules::Actor;
using rules::Attribute;

/// The least damage that could kill. Up to half of a blow leaks past stamina.
int least_fatal_damage(const Actor& player) {
  return player.shield + player.health + std::min(player.stamina, player.health);
}

/// Returns a percentage of the player's most stamina and health.
int worst_from_ground_and_ills(const rules::World& world) {
  constexpr int unforeseen_percent = 15;  // a trap, a demon or one's own spell
  constexpr int hazard_percent = 20;
  const Actor& player = world.player();
  const bool is_by_hazard =
      world.place().role == content::Role::ascent ||
      !(core::CellSet::disc(player.at, 1) & world.floor().map.hazards()).empty();
  int percent = unforeseen_percent + (is_by_hazard ? hazard_percent : 0);
  for (const rules::Status status : content::all<rules::Status>) {
    percent += player.has(status) ? 2 * about(status).damage_percent : 0;
  }
  return percent;
}

int worst_from_monster(const rules::World& world, rules::Handle handle) {
  const Actor& monster = world.actor(handle);
  const bool is_ranged = monster.has(content::Tactic::cast) ||
                         monster.has(content::Tactic::shoot) || monster.has(content::Tactic::rush);
  // The monster and the player may each take a step first.
  const int reach = 2 + (is_ranged ? content::monster_range : 1 + monster[Attribute::reach]);
  if (!monster.is_alive() || monster.side != rules::Side::dungeon ||
      steps_between(monster.at, world.player().at) > reach) {
    return 0;
  }
  // A crush has twice a blow's dice, which also allows for two blows in the turn.
  int worst = odds_of(world, handle, world.seat(), rules::Blow::crush).most;
  for (const content::Spell spell : about(monster.kind).spells) {
    worst = std::max(worst, rules::View(world).odds_from({.handle = handle}, spell).most);
  }
  return monster.awareness == rules::Awareness::asleep ? worst / 2 : worst;
}

}  // namespace

bool is_in_peril(const rules::World& world) {
  if (!world.has_begun() || world.is_over()) {
    return false;
  }
  const Actor& player = world.player();
  int worst = player.most_vitality() * worst_from_ground_and_ills(world) / 100;
  for (rules::Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    worst += worst_from_monster(world, handle);
  }
  return worst >= least_fatal_damage(player);
}

}  // namespace gloam::ui
