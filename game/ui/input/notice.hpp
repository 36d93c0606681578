#pragma once

#include <cstdint>

namespace gloam::ui {

/// Why the last key did less than was asked. It is shown until the next key.
enum class Notice : std::uint8_t {
  none,
  refused,  // by the rules, which say why
  unknown_key,
  enemy_near,
  enemy_appeared,
  hurt,
  afflicted,
  rock_falling,
  confused,
  starving,
  in_the_way,
  bump_is_off,
  explored,
  town_explored,
  partly_explored,
  found_gear,
  took_gear,
  found_resident,
  found_feature,
  no_enemy,
  would_burst,
  needs_light,
  no_way,
  hazard_in_the_way,
  exclusion_in_the_way,
  stairs_unknown,
  no_deeper,
  no_route_there,
  rested,
  cannot_recover,
  took_long,
  pack_empty,
  nothing_suitable,
  no_spells,
  empty_shortcut,
  shortcut_gone,
  too_many_exclusions,
  key_is_fixed,
  guard_enemy,
  guard_health,
  guard_marked,
  waiting,
  move_dropped,
  lost_leader,
  no_halts_left,
  nothing_to_halt,
};

}  // namespace gloam::ui
