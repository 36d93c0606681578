#include <algorithm>

#include "game/content/magic/spell.hpp"
#include "game/rules/minds/tactics.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Deed;
using content::Shape;

bool would_help(const Situation& now, const content::Effect& effect, const Actor& friendly) {
  constexpr int most_conjured = 3;
  int conjured = 0;
  switch (effect.deed) {
    case Deed::afflict:
      return !friendly.has(effect.status);
    case Deed::heal:
      return 3 * friendly.health < 2 * friendly[Attribute::health];
    case Deed::refresh:
      return friendly.vitality() < 70;
    case Deed::shield:
      return friendly.shield == 0;
    case Deed::blink:
    case Deed::teleport:
      return now.range() == 1;
    case Deed::summon:
      now.for_each_fellow(core::grid_width,
                          [&](const Actor& fellow) { conjured += fellow.is_conjured ? 1 : 0; });
      return conjured < most_conjured && !now.self.is_conjured;
    default:
      return true;
  }
}

std::optional<Point> aim_at_friend(const Situation& now, const content::Working& working) {
  const content::Effect& effect = working.effects[0];
  std::optional<Point> aim =
      would_help(now, effect, now.self) ? std::optional(now.self.at) : std::nullopt;
  if (working.shape != Shape::self && effect.deed != Deed::summon) {
    now.for_each_fellow(
        std::max({working.range, working.radius, std::int8_t{1}}), [&](const Actor& fellow) {
          if (would_help(now, effect, fellow) && are_in_line(now.world, now.self.at, fellow.at)) {
            aim = fellow.at;
          }
        });
  }
  return aim;
}

std::optional<Point> aim_for(const Situation& now, const content::Working& working) {
  const content::Effect& effect = working.effects[0];
  if (working.shape == Shape::self || working.touches == content::Touches::friends ||
      effect.deed == Deed::summon) {
    return aim_at_friend(now, working);
  }
  const Actor& foe = now.foe();
  const int range = working.shape == Shape::aura    ? working.radius
                    : working.shape == Shape::touch ? 1
                                                    : working.range;
  const bool is_idle =
      (effect.deed == Deed::afflict && foe.has(effect.status)) ||
      ((effect.deed == Deed::leap || effect.deed == Deed::pull) && now.range() == 1);
  const bool is_blocked =
      working.shape == Shape::bolt && !has_clear_line(now.world, now.self.at, foe.at, range);
  const bool is_out_of_reach =
      now.range() > std::min(range, content::monster_range) ||
      (working.shape == Shape::aura && !within_disc(now.self.at, range, foe.at));
  return is_idle || is_blocked || is_out_of_reach ? std::nullopt : std::optional(foe.at);
}

}  // namespace

Choice choose_spell(const Situation& now) {
  const auto& spells = about(now.self.kind).spells;
  if (!now.sees_enemy || now.self.cooldown > 0 || now.self.has(Status::silenced) ||
      now.range() > content::monster_range) {
    return std::nullopt;
  }
  for (int tried = 0; tried < spells.size(); ++tried) {
    const int slot = (now.self.next_spell + tried) % spells.size();
    const content::SpellKind& spell = about(spells[slot]);
    if (const auto aim =
            spell.working.effects.empty() ? std::nullopt : aim_for(now, spell.working)) {
      return Command{
          .verb = spell.chanted ? Verb::chant : Verb::cast, .target = *aim, .slot = slot};
    }
  }
  return std::nullopt;
}

}  // namespace gloam::rules
