#pragma once

#include <cstdint>

namespace gloam::content {

enum class Spell : std::uint8_t {
  // Arcane.
  spark,
  mana_shield,
  blink,
  force_wave,
  slumber,
  chain_lightning,
  transpose,
  unmake,
  beguile,
  thunderclap,
  // Fire.
  firebolt,
  flame_fan,
  burning_blade,
  cauterise,
  wildfire,
  fireball,
  cinder_cloak,
  call_cinders,
  pyre,
  // Frost.
  frost_shard,
  rime_armour,
  downpour,
  ice_lance,
  ice_sheet,
  undertow,
  flash_freeze,
  rime_sentinel,
  blizzard,
  // Light.
  sunbeam,
  mend,
  flare,
  nightfall,
  halo,
  shroud,
  marsh_light,
  revelation,
  sanctuary,
  daybreak,
  // Martial.
  lunge,
  shield_bash,
  pinning_shot,
  guard_stance,
  whirlwind,
  war_cry,
  battle_fury,
  hammer_blow,
  // Body.
  second_wind,
  thrown_voice,
  vault,
  stillness,
  heave,
  sleeper_hold,
  burst_of_speed,
  stone_skin,
  trance,
  heart_thief,
  count
};

}  // namespace gloam::content
