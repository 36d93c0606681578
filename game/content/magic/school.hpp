#pragma once

#include "game/content/attributes/attribute.hpp"

namespace gloam::content {

/// The skill trees, in the order of their attributes of power.
enum class School : std::uint8_t { arcane, fire, frost, light, martial, body, count };

constexpr Attribute power_of(School school) {
  return static_cast<Attribute>(index(Attribute::arcane_power) + index(school));
}

struct SchoolKind {
  School id;
  std::string_view name;
  Colour colour;
  /// Owning nodes of the opposite tree makes this tree's nodes dearer.
  School opposite;
  /// Granted once for each node owned. Apart from gear, a character grows only by its nodes.
  Grants per_node;
  std::string_view description;
};

const SchoolKind& about(School school);

}  // namespace gloam::content
