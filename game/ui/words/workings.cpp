#include <algorithm>

#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Deed;

/// Returns whom or where it reaches. It is empty for the caster alone.
std::string describe_shape(const content::Working& working) {
  using content::Shape;
  using content::Touches;
  const char* whom = working.touches == Touches::enemies   ? "enemies"
                     : working.touches == Touches::friends ? "friends"
                                                           : "all";
  const char* only = working.touches == Touches::enemies   ? ", enemies only"
                     : working.touches == Touches::friends ? ", friends only"
                                                           : "";
  switch (working.shape) {
    case Shape::aura:
      return fill("{} within {}", {whom, counted(working.radius, "step")});
    case Shape::sight:
      return fill("{} in sight within {} steps", {whom, working.range});
    case Shape::touch:
      return "touch";
    case Shape::spot:
      return fill("one cell, range {}", {working.range});
    case Shape::bolt:
      return fill(
          "bolt, range {}{}",
          {working.range, working.bounces > 0 ? ", " + counted(working.bounces, "bounce") : ""});
    case Shape::beam:
      return fill("beam, range {}{}", {working.range, only});
    case Shape::cone:
      return fill("cone, range {}{}", {working.range, only});
    case Shape::blast:
      return fill("blast, radius {}, range {}{}", {working.radius, working.range, only});
    default:
      return "";
  }
}

/// What each deed does, with a gap for its amount if it has one. In the order of the deeds.
constexpr auto deed_patterns = std::to_array<std::string_view>({
    "{} {}damage",
    "{} {}damage, half to your stamina",
    "a sure blow for {}% damage",
    "heals {}",
    "restores {}% of stamina",
    "restores {}% of mana, readies every spell",
    "{} shield",
    "{} for {}",
    "ends every ill",
    "pushes {}",
    "pulls {}",
    "changes places",
    "blinks up to {}",
    "teleports far away",
    "puts to sleep",
    "charms for {} turns",
    "leaps there",
    "summons {} ({})",
    "spreads {}",
    "digs",
    "soaks, and puts out flames",
    "lights braziers, shows traps",
    "puts out fixed lights",
    "a noise that carries {}",
    "maps the floor",
    "identifies all that you carry",
    "lifts the curses from all that you wear",
    "raises your weapon's quality",
    "raises your armour's quality",
    "enchants a plain piece that you wear",
    "gives each wand {} charges",
    "swaps {} of your skills for others",
    "changes your people",
    "teaches {}% of its language",
    "feeds for {} turns",
    "gives {} skill points",
});

static_assert(deed_patterns.size() == content::count_of<Deed>);

std::string describe_effect(const content::Effect& effect, int power_percent) {
  const std::string_view pattern = deed_patterns[content::index(effect.deed)];
  const int grown = std::max(1, effect.amount * power_percent / 100);
  switch (effect.deed) {
    case Deed::harm:
    case Deed::leech:
      return fill(pattern, {damage_range(grown), effect.type == content::DamageType::physical
                                                     ? ""
                                                     : fill("{} ", {name_of(effect.type)})});
    case Deed::heal:
    case Deed::shield:
      return fill(pattern, {grown});
    case Deed::inspire:
      return effect.amount == 0 ? "readies every spell" : fill(pattern, {effect.amount});
    case Deed::afflict:
      return fill(pattern, {about(effect.status).name, counted(effect.amount, "turn")});
    case Deed::push:
    case Deed::pull:
    case Deed::blink:
    case Deed::clamour:
      return fill(pattern, {counted(effect.amount, "step")});
    case Deed::summon:
      return fill(pattern, {effect.amount == 1 ? "an ally" : fill("{} allies", {effect.amount}),
                            about(effect.monster).name});
    case Deed::cover:
      return fill(pattern, {about(effect.terrain).name});
    default:
      return fill(pattern, {effect.amount});
  }
}

}  // namespace

std::vector<std::string> describe_statuses(const content::Working& working) {
  std::vector<std::string> sentences;
  for (const content::Effect& effect : working.effects) {
    if (effect.deed == Deed::afflict) {
      const content::StatusKind& status = about(effect.status);
      sentences.push_back(
          fill("{}: {}", {capitalised(std::string(status.name)), status.description}));
    }
  }
  return sentences;
}

bool grows_with_power(const content::Working& working) {
  return std::ranges::any_of(working.effects, [](const content::Effect& effect) {
    return effect.deed == Deed::harm || effect.deed == Deed::leech || effect.deed == Deed::heal ||
           effect.deed == Deed::shield || effect.deed == Deed::summon;
  });
}

std::string describe(const content::Working& working, int power_percent) {
  std::string effects;
  for (const content::Effect& effect : working.effects) {
    add_to_list(effects, describe_effect(effect, power_percent));
  }
  const std::string shape = describe_shape(working);
  return shape.empty() ? effects : fill("{}: {}", {shape, effects});
}

}  // namespace gloam::ui
