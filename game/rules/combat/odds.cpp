#include "game/rules/combat/odds.hpp"

#include <algorithm>

#include "game/rules/combat/harm.hpp"
#include "game/rules/senses/light.hpp"

namespace gloam::rules {
namespace {

using content::DamageType;

bool is_in_the_dark(const World& world, const Actor& target) {
  return target[Attribute::light] <= 0 && !is_lit(world, target.at);
}

bool is_flanking(const World& world, const Actor& from, const Actor& to) {
  if (!from.has(content::Tactic::encircle) || steps_between(from.at, to.at) != 1) {
    return false;
  }
  const auto opposite = world.floor().actor_at(to.at + (to.at - from.at));
  return opposite && world.actor(*opposite).side == from.side;
}

int chance_to_hit(const World& world, Handle attacker, const Actor& to, bool is_shot) {
  constexpr int even_percent = 72;
  constexpr int percent_per_point = 5;
  constexpr int darkness_penalty = 15;
  constexpr int flanking_bonus = 15;
  const Actor& from = world.actor(attacker);
  const int edge =
      from[Attribute::attack] + (is_shot ? from[Attribute::aim] : 0) - to[Attribute::defence];
  const bool is_groping =
      world.is_member(attacker) && from[Attribute::dark_sight] <= 0 && is_in_the_dark(world, to);
  const int blindness = to[Attribute::dark_sight] > 0 ? 0 : darkness_penalty;
  const int exposure = &to != &world.player()  ? 0
                       : !is_lit(world, to.at) ? blindness
                                               : -percent_per_point * to[Attribute::lit_defence];
  return std::clamp(even_percent + percent_per_point * edge - (is_groping ? darkness_penalty : 0) -
                        (is_shot ? to[Attribute::deflect] : 0) +
                        (is_flanking(world, from, to) ? flanking_bonus : 0) + exposure,
                    20, 95);
}

int dice_for(const Actor& from, Blow blow) {
  const int dice = std::max(from[Attribute::damage], 1);
  switch (blow) {
    case Blow::shot:
      return from.level == 0 ? std::max(from[Attribute::shot_damage], 1) : dice - dice / 3;
    case Blow::charge:
      return dice + dice / 2;
    case Blow::crush:
      return 2 * dice;
    default:
      return dice;
  }
}

int percent_from_gear(const World& world, const Actor& target, bool is_shot) {
  constexpr int percent_for_a_step = 15;
  const Actor& player = world.player();
  const int far_steps = is_shot && player[Attribute::long_shot] > 0
                            ? std::max(steps_between(player.at, target.at) - 2, 0)
                            : 0;
  return percent_for_a_step * far_steps +
         (player[Attribute::night_fury] > 0 ? world.hero().dread : 0) +
         (player[Attribute::patience] > 0 && world.hero().has_waited ? 100 : 0);
}

void add_brand(Odds& odds, const Actor& from) {
  constexpr std::array<std::pair<Attribute, DamageType>, 4> brands{
      {{Attribute::fire_brand, DamageType::fire},
       {Attribute::frost_brand, DamageType::frost},
       {Attribute::lightning_brand, DamageType::lightning},
       {Attribute::drain_brand, DamageType::drain}}};
  for (const auto& [attribute, type] : brands) {
    if (from[attribute] > odds.brand_dice) {
      odds.brand_dice = from[attribute];
      odds.brand_type = type;
    }
  }
}

Odds with_bounds(const World& world, const Actor& to, Odds odds) {
  const auto total = [&](int pips) {
    return after_resistance(to, pips * odds.dice, odds.type) +
           after_resistance(to, pips * odds.brand_dice, odds.brand_type);
  };
  odds.least = total(1);
  odds.most = total(die_sides);
  if (to[Attribute::shadowy] > 0 && is_in_the_dark(world, to)) {
    odds.percent = 0;
  }
  return odds;
}

}  // namespace

Odds odds_of(const World& world, Handle attacker, Handle target, Blow blow) {
  const Actor& from = world.actor(attacker);
  const Actor& to = world.actor(target);
  const bool is_shot = blow == Blow::shot;
  Odds odds{.percent = blow == Blow::crush ? 100 : chance_to_hit(world, attacker, to, is_shot),
            .dice = dice_for(from, blow),
            .type = world.is_member(attacker) ? DamageType::physical : about(from.kind).damage_type,
            .blow = blow};
  add_brand(odds, from);
  if (world.is_member(attacker)) {
    odds.dice += odds.dice * percent_from_gear(world, to, is_shot) / 100;
  }
  if (!world.is_member(target)) {
    odds.dice += odds.dice * from[slayer_of(about(to.kind).family)] / 100;
  }
  if (world.is_member(attacker) && (to.awareness != Awareness::hunting || from.is_concealed())) {
    odds.percent = 100;
    odds.dice = is_shot ? odds.dice + odds.dice / 2 : odds.dice * (2 + from[Attribute::backstab]);
    odds.blow = is_shot ? blow : Blow::sneak;
  } else if (to.has(Status::frozen) && !is_shot &&
             (from[Attribute::heavy_blow] > 0 || blow == Blow::crush)) {
    odds.percent = 100;
    odds.dice *= blow == Blow::crush ? 1 : 2;
    odds.blow = Blow::shatter;
  }
  return with_bounds(world, to, odds);
}

Odds odds_of(const World& world, Handle target, int dice, DamageType type) {
  return with_bounds(world, world.actor(target), {.percent = 100, .dice = dice, .type = type});
}

Odds odds_of_sure_blow(const World& world, Handle attacker, Handle target, int percent) {
  Odds odds = odds_of(world, attacker, target);
  odds.percent = 100;
  odds.dice = std::max(odds.dice * percent / 100, 1);
  return with_bounds(world, world.actor(target), odds);
}

}  // namespace gloam::rules
