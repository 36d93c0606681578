#include "game/content/magic/demon.hpp"

#include <algorithm>

namespace gloam::content {
namespace {

constexpr auto demon_shapes = [] {
  using enum Attribute;
  return std::to_array<DemonShape>({
      {.name = "many-legged thing",
       .colour = 177,
       .grants = {{web_walking, 1}, {speed, 15}},
       .displaces = Slot::feet,
       .spell = Spell::web_spit},
      {.name = "furnace-mouthed thing",
       .colour = 202,
       .grants = {{resist_fire, 60}, {light, 1}},
       .displaces = Slot::head,
       .spell = Spell::fire_breath},
      {.name = "moth-winged thing",
       .colour = 187,
       .grants = {{flying, 1}, {resist_fire, -30}},
       .displaces = Slot::back,
       .spell = Spell::gust},
      {.name = "hook-armed thing",
       .colour = 174,
       .grants = {{reach, 1}, {rend, 2}},
       .displaces = Slot::off_hand,
       .spell = Spell::hook},
      {.name = "eel-tailed thing",
       .colour = 80,
       .grants = {{swimming, 1}, {resist_lightning, 70}},
       .displaces = Slot::legs,
       .spell = Spell::arc},
      {.name = "hollow-faced thing",
       .colour = 146,
       .grants = {{dark_sight, 1}, {noise, -2}},
       .displaces = Slot::lantern,
       .spell = Spell::life_sip},
      {.name = "stone-shelled thing",
       .colour = 144,
       .grants = {{resist_physical, 30}, {tunnelling, 1}, {speed, -10}},
       .displaces = Slot::body,
       .spell = Spell::cave_in},
      {.name = "rime-clawed thing",
       .colour = 159,
       .grants = {{resist_frost, 60}, {heavy_blow, 1}},
       .displaces = Slot::hands,
       .spell = Spell::frost_breath},
  });
}();

/// Each is granted once for every point of strength.
constexpr auto demon_powers = [] {
  using enum Attribute;
  return std::to_array<Grant>({
      {fire_brand, 1},
      {frost_brand, 1},
      {lightning_brand, 1},
      {drain_brand, 1},
      {thorns, 1},
      {leech, 8},
      {regeneration, 1},
      {speed, 6},
      {shield, 8},
      {power, 15},
      {venom, 1},
      {riposte, 10},
      {deflect, 12},
      {foresight, 3},
      {knockback, 10},
      {resist_physical, 6},
  });
}();

constexpr Grants per_demon_strength{
    {Attribute::attack, 1}, {Attribute::damage, 1}, {Attribute::stamina, 8}};
constexpr int greatest_demon_strength = 5;

constexpr int syllable_choices = 12;
constexpr std::array<std::array<std::string_view, syllable_choices>, 3> demon_syllables{{
    {"Ash", "Bel", "Cael", "Dru", "Esk", "Ghar", "Ith", "Mor", "Nyx", "Oss", "Syl", "Vesh"},
    {"a", "e", "i", "o", "ara", "eli", "imu", "olo", "ure", "ani", "ethe", "yra"},
    {"th", "x", "mel", "nith", "rach", "loom", "vane", "sk", "dris", "goth", "phel", "zar"},
}};

std::uint8_t roll_index(core::Stream& rolls, std::size_t choices) {
  return static_cast<std::uint8_t>(rolls.below(static_cast<int>(choices)));
}

}  // namespace

Demon make_demon(core::Stream& rolls, int strength) {
  Demon demon;
  demon.strength = static_cast<std::uint8_t>(std::clamp(strength, 1, greatest_demon_strength));
  demon.shape = roll_index(rolls, demon_shapes.size());
  for (std::uint8_t& syllable : demon.syllables) {
    syllable = roll_index(rolls, syllable_choices);
  }
  demon.powers[0] = roll_index(rolls, demon_powers.size());
  // The second is drawn from those that are left.
  demon.powers[1] = roll_index(rolls, demon_powers.size() - 1);
  if (demon.powers[1] >= demon.powers[0]) {
    ++demon.powers[1];
  }
  demon.appetite = static_cast<Appetite>(roll_index(rolls, count_of<Appetite>));
  return demon;
}

std::string name_of(const Demon& demon) {
  std::string name;
  for (std::size_t part = 0; part < demon.syllables.size(); ++part) {
    name += demon_syllables[part][demon.syllables[part]];
  }
  return name;
}

const DemonShape& shape_of(const Demon& demon) { return demon_shapes[demon.shape]; }

Attributes attributes_of(const Demon& demon) {
  Attributes result;
  if (demon.strength == 0) {
    return result;
  }
  result.add(shape_of(demon).grants);
  result.add(per_demon_strength, demon.strength);
  for (const std::uint8_t gift : demon.powers) {
    result.add(demon_powers[gift].attribute, demon_powers[gift].amount * demon.strength);
  }
  return result;
}

}  // namespace gloam::content
