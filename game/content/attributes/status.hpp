#pragma once

#include <optional>

#include "game/content/attributes/attribute.hpp"

namespace gloam::content {

enum class Status : std::uint8_t {
  hasted,
  mighty,
  warded,
  slowed,
  poisoned,
  burning,
  afraid,
  doused,
  count
};

struct StatusKind {
  Status id;
  std::string_view name;
  Colour colour;
  bool harmful = false;
  Grants grants;
  int damage_each_turn = 0;
  DamageType damage_type = DamageType::physical;
  /// A blow leaves this status for as many turns as its dealer has of the attribute.
  std::optional<Attribute> left_by;
};

const StatusKind& about(Status status);

}  // namespace gloam::content
