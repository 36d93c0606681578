#pragma once

#include <optional>

#include "game/content/items/item_id.hpp"
#include "game/content/items/slot.hpp"
#include "game/content/magic/working.hpp"
#include "game/content/story/language.hpp"

namespace gloam::content {

enum class Category : std::uint8_t {
  weapon,
  launcher,
  shield,
  armour,
  jewellery,
  lantern,
  potion,
  scroll,
  wand,
  primer,
  food,
  gold,
  oil,
  lost_lantern,
  relic,
  count
};

constexpr bool is_gear(Category category) { return category <= Category::lantern; }
/// Whether its items are known only by their looks until they are used or identified.
constexpr bool has_looks(Category category) {
  return category >= Category::potion && category <= Category::wand;
}

struct CategoryKind {
  Category id;
  std::string_view name;
  char symbol;
  Colour colour;
};

/// Which materials a thing can be made of.
enum class Stuff : std::uint8_t { none, metal, wood, hide, cloth };

struct ItemKind {
  Item id;
  std::string_view name;
  Category category;
  Slot slot = Slot::none;
  Stuff stuff = Stuff::none;
  /// What the base takes of a level's budget, and so the depth from which it is found.
  int level = 1;
  /// How often it is found, against the other kinds of its category.
  int frequency = 0;
  bool two_handed = false;
  /// Lets whoever carries it dig.
  bool digs = false;
  /// The item can be worn only with this attribute, which a skill grants.
  std::optional<Attribute> needs;
  Grants grants;
  /// What using the item does. Gear has no use.
  Working use;
  /// What a primer teaches.
  Language language = Language::cant;
  std::string_view description;
};

inline constexpr int worst_quality = -2;
inline constexpr int best_quality = 4;
/// There are at least as many looks as kinds, in each category that has them.
inline constexpr int looks_per_category = 28;

const ItemKind& about(Item item);
const CategoryKind& about(Category category);
/// Returns what an unknown potion, scroll or wand looks like.
std::string_view look_name(Category category, int look);

}  // namespace gloam::content
