#include <algorithm>
#include <tuple>

#include "game/rules/actions/fighting.hpp"
#include "game/rules/actions/using.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/knowledge/view.hpp"
#include "game/rules/magic/casting.hpp"
#include "game/rules/magic/shapes.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/awareness.hpp"

namespace gloam::rules {
namespace {

Crowd crowd_in_view(const World& world, Side side) {
  Crowd crowd{.everyone = CellSet::of(world.player().at)};
  crowd.foes.set(world.player().at, side == Side::dungeon);
  for (const Handle handle : world.senses().in_view) {
    const Actor& monster = world.actor(handle);
    crowd.everyone.insert(monster.at);
    crowd.foes.set(monster.at, monster.side != side);
  }
  return crowd;
}

bool lands_on_foes(const content::Working& working) {
  return working.shape != content::Shape::self && working.touches != content::Touches::friends &&
         std::ranges::any_of(working.effects, [](const content::Effect& effect) {
           return effect.deed != content::Deed::summon;
         });
}

Odds odds_of_working(const World& world, const content::Working& working, const Casting& casting,
                     Handle target) {
  for (const content::Effect& effect : working.effects) {
    if (effect.deed == content::Deed::harm || effect.deed == content::Deed::leech) {
      return odds_of(world, target, casting.scaled(effect.amount), effect.type);
    }
    if (effect.deed == content::Deed::strike) {
      return odds_of_sure_blow(world, casting.caster, target, effect.amount);
    }
  }
  return {};
}

}  // namespace

Sighting View::sighting(int index) const { return sighting_of(world_.senses().in_view[index]); }

Sighting View::sighting_of(Handle handle) const {
  const Actor& monster = world_.actor(handle);
  Sighting seen{.handle = handle,
                .kind = monster.kind,
                .rank = monster.rank,
                .at = monster.at,
                .awareness = monster.awareness,
                .vitality = monster.vitality(),
                .is_ally = monster.side == Side::player,
                .afraid = monster.has(Status::afraid),
                .lurking = monster.is_lurking(),
                .poise = monster.poise};
  if (const content::MonsterKind& kind = about(monster.kind);
      monster.poise == PreparedAttack::spell &&
      rules::knowledge_of(world_, kind.language) >= content::fluent) {
    seen.chant = kind.spells[monster.next_spell];
  }
  return seen;
}

core::FixedList<Sighting, most_actors> View::sightings() const {
  core::FixedList<Sighting, most_actors> all;
  for (int index = 0; index < monsters_in_view(); ++index) {
    all.push_back(sighting(index));
  }
  // Handles break ties, so that every library's sort gives the same order.
  std::ranges::sort(all, {}, [&](const Sighting& monster) {
    return std::tuple(monster.is_ally, steps_between(self().at, monster.at), monster.handle);
  });
  return all;
}

std::optional<Sighting> View::monster_at(Point cell) const {
  for (int index = 0; index < monsters_in_view(); ++index) {
    if (world_.actor(world_.senses().in_view[index]).at == cell) {
      return sighting(index);
    }
  }
  return std::nullopt;
}

CellSet View::marked() const {
  CellSet cells = world_.floor().falling;
  for (int index = 0; index < monsters_in_view(); ++index) {
    const Actor& monster = world_.actor(world_.senses().in_view[index]);
    if (monster.poise == PreparedAttack::none || monster.side == Side::player) {
      continue;
    }
    if (monster.poise == PreparedAttack::weapon) {
      cells.insert(monster.aim);
    } else if (const auto spell = sighting(index).chant;
               spell && lands_on_foes(about(*spell).working)) {
      cells |= footprint_of(floor().map(), crowd_in_view(world_, Side::dungeon),
                            about(*spell).working, monster.at, monster.aim)
                   .cells -
               floor().map().opaque();
    }
  }
  return cells & known();
}

Odds View::odds_against(const Sighting& monster, Blow blow) const {
  return odds_of(world_, world_.seat(), monster.handle, blow);
}

Odds View::odds_from(const Sighting& monster, Blow blow) const {
  return odds_of(world_, monster.handle, world_.seat(), blow);
}

Odds View::odds_against(const Sighting& monster, const content::Working& working,
                        int power_percent) const {
  return odds_of_working(world_, working, {.caster = world_.seat(), .power_percent = power_percent},
                         monster.handle);
}

Odds View::odds_from(const Sighting& monster, content::Spell spell) const {
  return odds_of_working(
      world_, about(spell).working,
      {.caster = monster.handle, .power_percent = spell_power_of(examine(monster))}, world_.seat());
}

bool View::outruns_player(const Sighting& monster) const {
  return !monster.is_ally && examine(monster).speed() > self().speed();
}

bool View::can_strike(const Sighting& monster) const {
  return !monster.is_ally && rules::can_strike(world_, world_.seat(), monster.handle);
}

bool View::can_shoot(const Sighting& monster) const {
  const content::Working working = shot();
  return why_not_aim(working, monster.at) == Refusal::none &&
         cells_hit(working, monster.at).contains(monster.at);
}

int View::chance_to_be_noticed(const Sighting& monster) const {
  return notice_chance(world_, examine(monster));
}

content::Working View::shot() const { return shot_of(world_, world_.seat()); }

content::Working View::splash() const { return rules::splash; }

Refusal View::why_not_aim(const content::Working& working, Point target) const {
  return rules::why_not_aim(world_, working, target);
}

CellSet View::cells_hit(const content::Working& working, Point target) const {
  if (is_aimed(working.shape) && !core::on_grid(target)) {
    return {};
  }
  // An unlit cell in the line of sight must be clear, although the remembered map has a wall there.
  Map seen = floor().map();
  seen.fill((in_line() - known()) & CellSet::interior(), Terrain::floor);
  return footprint_of(seen, crowd_in_view(world_, Side::player), working, self().at, target).cells;
}

}  // namespace gloam::rules
