#pragma once

#include "game/content/items/item.hpp"
#include "game/content/magic/skill_id.hpp"

namespace gloam::content {

// What sets a piece of gear apart from its base.

struct MaterialKind {
  Material id;
  std::string_view name;
  Stuff stuff = Stuff::none;
  /// The cost in levels of the budget. A poor material has a negative cost.
  int cost = 0;
  /// Scales the base's damage and spell power for a weapon, and its stamina for armour.
  int percent = 100;
  int weight_percent = 100;
  Grants on_arms;
  Grants on_armour;
};

struct EnchantmentKind {
  Enchantment id;
  /// The words that follow "of" in an item's name.
  std::string_view name;
  /// The depth from which it is found.
  int level = 0;
  core::FixedList<Category, 4> suits;
  Grants grants;
  std::optional<Skill> lends;
};

struct CurseKind {
  Curse id;
  /// The words that follow "the curse of".
  std::string_view name;
  Grants drawback;
  Grants gift;
  std::string_view description;
};

struct ArtefactKind {
  Artefact id;
  /// A proper name, which takes no article.
  std::string_view name;
  int level = 0;
  Item base = Item::dagger;
  Material material = Material::usual;
  std::int8_t quality = 0;
  Curse curse = Curse::none;
  /// These are added to what an ordinary piece of this make would grant.
  Grants grants;
  std::optional<Skill> lends;
  std::string_view description;
};

const MaterialKind& about(Material material);
const EnchantmentKind& about(Enchantment enchantment);
const CurseKind& about(Curse curse);
const ArtefactKind& about(Artefact artefact);

/// The levels of a budget that a step of quality takes.
constexpr int cost_of_quality(Category category) {
  return category <= Category::launcher ? 2 : category <= Category::armour ? 3 : 4;
}

/// The levels of a budget that a step of strength takes.
inline constexpr int cost_of_strength = 4;
inline constexpr int greatest_strength = 4;
inline constexpr int usual_charges = 4;

/// Whether power multiplies the deed's amount, or sets the level of what it summons.
constexpr bool grows_with_power(Deed deed) {
  return deed == Deed::harm || deed == Deed::leech || deed == Deed::heal || deed == Deed::shield ||
         deed == Deed::summon;
}

}  // namespace gloam::content
