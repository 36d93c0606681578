#pragma once

#include "game/content/attributes/table.hpp"

namespace gloam::content {

enum class Terrain : std::uint8_t {
  wall,
  floor,
  shut_door,
  open_door,
  stairs_up,
  stairs_down,
  brazier,
  cold_brazier,
  glowcaps,
  hard_wall,
  weeping_wall,
  crystal,
  tree,
  statue,
  tomb,
  furniture,
  lamp,
  grass,
  tall_grass,
  moss,
  carpet,
  web,
  bones,
  rubble,
  ash,
  embers,
  fire,
  bridge,
  shallow_water,
  deep_water,
  spring,
  pent_water,
  ice,
  lava,
  chasm,
  spike_trap,
  snare_trap,
  alarm_trap,
  fire_trap,
  gust_trap,
  portal,
  altar,
  spent_altar,
  inscription,
  resident,
  gong,
  cold_beacon,
  beacon,
  count
};

enum class Footing : std::uint8_t {
  solid,
  /// Only what flies can cross.
  gap,
  /// A way may lead through it, if need be after opening or trampling it.
  firm,
  /// Firm, and bare enough for fire, floods, zones and spells to cover it.
  ground,
  water,
};

struct TerrainKind {
  Terrain id;
  std::string_view name;
  /// Its character in dumps and in `gloam map`.
  char symbol;
  Footing footing = Footing::solid;
  bool opaque = false;
  /// Routes go round it if they can, and a step into it asks first.
  bool hazard = false;
  bool diggable = false;
  /// The percentage chance, each turn, that it catches from a fire beside it.
  int tinder = 0;
  int light_radius = 0;
  /// Percent added to the time that a step into it takes.
  int drag = 0;
  /// Steps from which a step into it is heard.
  int noise = 0;
  std::string_view description;

  constexpr bool is_passable() const { return footing >= Footing::firm; }
};

constexpr bool is_trap(Terrain terrain) {
  return terrain >= Terrain::spike_trap && terrain <= Terrain::gust_trap;
}

const TerrainKind& about(Terrain terrain);

}  // namespace gloam::content
