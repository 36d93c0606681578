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
  /// Its nodes make this tree's dearer.
  School opposite;
  /// Granted once for each node owned. With gear, this is all the growth that there is.
  Grants per_node;
  std::string_view description;
};

const SchoolKind& about(School school);

}  // namespace gloam::content
