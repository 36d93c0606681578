#pragma once

#include "game/content/attributes/status.hpp"

namespace gloam::content {

enum class Item : std::uint8_t {
  dagger,
  sword,
  spear,
  axe,
  maul,
  jerkin,
  cloak,
  mail,
  plate,
  ward_charm,
  salamander_charm,
  owl_charm,
  healing,
  vigour,
  haste,
  might,
  warding,
  escape,
  mapping,
  sunburst,
  dread,
  slumber,
  whetting,
  tempering,
  gold,
  ember,
  count
};

/// The first three are worn, one of each.
enum class Category : std::uint8_t { weapon, armour, charm, potion, scroll, gold, relic, count };

constexpr bool is_gear(Category category) { return category <= Category::charm; }
constexpr bool is_consumable(Category category) {
  return category == Category::potion || category == Category::scroll;
}

enum class Effect : std::uint8_t {
  none,
  heal,
  refresh,
  grant_status,
  teleport,
  map_floor,
  flare,
  frighten,
  lull,
  improve_weapon,
  improve_armour
};

struct Use {
  Effect effect = Effect::none;
  Status status = Status::hasted;
  int amount = 0;
};

struct ItemKind {
  Item id;
  std::string_view name;
  Category category;
  /// How often it is found, against the other kinds.
  int frequency = 0;
  Grants grants;
  Use use;
  std::string_view description;
};

struct CategoryKind {
  Category id;
  std::string_view name;
  char symbol;
  Colour colour;
  /// Granted once for each point of an item's quality.
  Grants per_quality;
};

inline constexpr int best_quality = 4;
inline constexpr int looks_per_category = 8;

const ItemKind& about(Item item);
const CategoryKind& about(Category category);
/// What an unknown potion or scroll looks like.
std::string_view look_name(Category category, int look);

/// All that a piece of gear grants.
Attributes attributes_of(Item item, int quality);

}  // namespace gloam::content
