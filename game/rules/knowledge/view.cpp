#include "game/rules/knowledge/view.hpp"

#include <algorithm>

#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/lantern.hpp"
#include "game/rules/character/possession.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/character/upkeep.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/turns/arena.hpp"
#include "game/rules/turns/score.hpp"

namespace gloam::rules {

int View::score() const { return rules::score(world_, seat()); }

bool View::is_round_on() const { return rules::is_round_on(world_); }

int View::most_mana() const { return rules::most_mana(world_); }

int View::food_turns() const { return turns_of_food(world_); }

bool View::is_hunted() const { return rules::is_hunted(world_); }

int View::leak_percent() const { return rules::leak_percent(self()); }

std::optional<int> View::strength_of_offering(int slot) const {
  const ItemFace face = pack(slot);
  return face.known && !face.runed ? std::optional(strength_for(face.stack)) : std::nullopt;
}

bool View::carries_lost_lantern() const {
  return std::ranges::count(world_.hero().lost_lanterns, LanternState::carried,
                            &LostLantern::state) > 0;
}

bool View::is_dread_easing() const { return dread() > 0 && is_comforted(world_); }

bool View::has_skill(content::Skill skill) const {
  return world_.hero().skills[content::index(skill)];
}

bool View::is_lent(content::Skill skill) const {
  return !has_skill(skill) && skills_in_force(world_.hero())[content::index(skill)];
}

int View::cost_of(content::Skill skill) const { return rules::cost_of(world_.hero(), skill); }

Refusal View::why_not_learn(content::Skill skill) const {
  return rules::why_not_learn(world_.hero(), skill);
}

SpellView View::spell(int slot) const {
  const KnownSpell& known = world_.hero().spells[slot];
  const TunedSpell tuned = tune(world_, known.spell);
  // A sustained spell always reserves its whole cost.
  const int cost =
      about(known.spell).is_sustained() ? about(known.spell).cost : tuned.cost + known.wear;
  return {known.spell, tuned.working, tuned.power_percent, cost, known.debt, known.sustained};
}

CellSet View::hazards() const {
  const Map& map = world_.floor().remembered;
  if (self()[Attribute::flying] > 0) {
    return {};
  }
  CellSet cells = self()[Attribute::swimming] > 0 ? map.hazards() - map.water() : map.hazards();
  if (self()[Attribute::web_walking] > 0) {
    cells -= map.ground();
  }
  return cells;
}

bool View::has_floor_below() const { return floor_below(world_).has_value(); }

CellSet View::collapsed() const {
  return world_.place().role == content::Role::ascent ? world_.floor().surge & known() : CellSet{};
}

CellSet View::sensed() const {
  CellSet cells;
  const int radius = self()[Attribute::foresight];
  for (Handle handle = world_.party_size(); radius > 0 && handle < world_.floor().actors.size();
       ++handle) {
    const Actor& monster = world_.actor(handle);
    if (monster.is_alive() && steps_between(monster.at, self().at) <= radius &&
        !world_.senses().in_view.contains(handle)) {
      cells.insert(monster.at);
    }
  }
  return cells;
}

}  // namespace gloam::rules
