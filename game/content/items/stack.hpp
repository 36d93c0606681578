#pragma once

#include "game/content/items/item.hpp"
#include "game/content/magic/skill_id.hpp"
#include "game/core/random/stream.hpp"

namespace gloam::content {

/// One or more of an item. A count of 0 is an empty place in the pack.
struct Stack {
  Item kind = Item::gold;
  Material material = Material::usual;
  std::int8_t quality = 0;
  Enchantment enchantment = Enchantment::none;
  Curse curse = Curse::none;
  Artefact artefact = Artefact::none;
  /// 0 to 4, for a potion, scroll or wand. Each step adds half to its power.
  std::uint8_t strength = 0;
  std::uint8_t charges = 0;
  bool worn = false;
  /// The player knows its enchantment and its curse.
  bool appraised = false;
  std::uint16_t count = 0;

  Category category() const { return about(kind).category; }
  Slot slot() const { return about(kind).slot; }
  int power_percent() const { return 100 + 50 * strength; }
  bool operator==(const Stack&) const = default;
};

/// All that a piece of gear grants: base, material, quality, enchantment, curse and artefact.
Attributes attributes_of(const Stack& stack);
/// Returns the skill that its enchantment or artefact lends while it is worn.
std::optional<Skill> skill_lent_by(const Stack& stack);
/// Returns the worth in gold of one item of the stack. The Weaver judges an offering by this too.
int worth_of(const Stack& stack);

/// Spends a level's budget on one item, of the category if one is given. Never an artefact.
Stack make_item(core::Stream& rolls, int level, std::optional<Category> category = std::nullopt);
/// Spends the budget on a given kind, for a shop's staple or a floor's quota. It is never cursed.
Stack make_item(core::Stream& rolls, int level, Item kind);
/// Makes a plain item, as in a background's kit. A wand has its usual charges.
Stack plain_item(Item kind);
Stack make_artefact(Artefact artefact);
/// Makes gear whose enchantment changes a rule. It is appraised, and never cursed.
Stack make_rule_changer(core::Stream& rolls, int level);
/// Returns the depth at which the artefact is found.
int level_of(Artefact artefact);
/// Picks an enchantment that suits the piece.
Enchantment pick_enchantment(core::Stream& rolls, const Stack& stack, int level);

}  // namespace gloam::content
