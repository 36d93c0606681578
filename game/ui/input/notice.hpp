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
  in_the_way,
  explored,
  no_enemy,
  no_way,
  stairs_unknown,
  no_deeper,
  rested,
  took_long,
  pack_empty,
  guard_enemy,
  guard_health,
  guard_marked,
};

}  // namespace gloam::ui
