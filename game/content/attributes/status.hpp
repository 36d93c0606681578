#pragma once

#include <optional>

#include "game/content/attributes/attribute.hpp"

namespace gloam::content {

enum class Status : std::uint8_t {
  hasted,
  mighty,
  warded,
  hidden,
  floating,
  mending,
  stony,
  proofed,
  keen,
  forewarned,
  enraged,
  steadied,
  slowed,
  poisoned,
  burning,
  bleeding,
  afraid,
  doused,
  wet,
  chilled,
  frozen,
  stunned,
  held,
  confused,
  blinded,
  weakened,
  exposed,
  silenced,
  starving,
  parched,
  count
};

struct StatusKind {
  Status id;
  std::string_view name;
  Colour colour;
  bool harmful = false;
  /// Whoever has it loses their turns.
  bool helpless = false;
  Grants grants;
  /// The damage, as a percentage of the sufferer's stamina and health together. At least 1 is
  /// dealt.
  int damage_percent = 0;
  DamageType damage_type = DamageType::physical;
  /// A blow leaves this status for as many turns as its dealer has of the attribute.
  std::optional<Attribute> left_by;
  /// The cause that is named when this status kills.
  std::string_view killer;
  std::string_view description;
};

const StatusKind& about(Status status);

}  // namespace gloam::content
