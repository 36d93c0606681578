#include <algorithm>
#include <cstdlib>

#include "game/content/items/make_up.hpp"
#include "game/content/items/stack.hpp"
#include "game/core/random/pick.hpp"

namespace gloam::content {
namespace {

/// How often each Category is found. Floors also have separate quotas of food and gold.
constexpr std::array<int, count_of<Category>> category_frequencies{9, 3, 3, 11, 7, 5, 25, 21,
                                                                   7, 2, 2, 0,  0, 0, 0};
constexpr int one_cursed_in = 9;

Item pick_base(core::Stream& rolls, int level, Category category) {
  return static_cast<Item>(core::pick_weighted(count_of<Item>, rolls, [&](int each) {
    const ItemKind& kind = about(static_cast<Item>(each));
    if (kind.category != category || kind.level > level) {
      return 0;
    }
    // Gear far below this level is made rarer, to make way for newer gear.
    const bool is_outgrown = kind.stuff != Stuff::none && level - kind.level > 8;
    return std::max(kind.frequency, 1) * (is_outgrown ? 1 : 3);
  }));
}

/// The likeliest material costs two thirds of the budget. A dearer one lowers the item's quality.
Material pick_material(core::Stream& rolls, Stuff stuff, int budget) {
  return static_cast<Material>(core::pick_weighted(count_of<Material>, rolls, [&](int each) {
    const MaterialKind& material = about(static_cast<Material>(each));
    if (material.id == Material::usual) {
      return std::max(1, 16 - 3 * std::max(budget, 0));
    }
    if (material.stuff != stuff || material.cost > budget + 3) {
      return 0;
    }
    return std::max(0, 8 - 2 * std::abs(material.cost - std::min(budget, 18) * 2 / 3));
  }));
}

void spend_on_gear(core::Stream& rolls, Stack& stack, int level, int budget) {
  const ItemKind& kind = about(stack.kind);
  // Cursed gear is enchanted more often, so that its runes are a temptation.
  if (rolls.percent(stack.curse == Curse::none ? 25 + 2 * level : 70)) {
    stack.enchantment = pick_enchantment(rolls, stack, level);
    budget -= 1 + about(stack.enchantment).level / 4;
  }
  if (kind.stuff != Stuff::none) {
    stack.material = pick_material(rolls, kind.stuff, budget);
    budget -= about(stack.material).cost;
  }
  // An overspent budget costs half as much again.
  budget += std::min(budget, 0) / 2;
  // A ring that granted nothing would be no choice at all.
  const int least = kind.stuff == Stuff::none ? 0 : worst_quality;
  stack.quality = static_cast<std::int8_t>(
      std::clamp(budget / cost_of_quality(kind.category), least, best_quality));
}

void spend_on_magic(core::Stream& rolls, Stack& stack, int level) {
  const ItemKind& kind = about(stack.kind);
  // Strength is not random, so that potions from neighbouring floors stack.
  const int steps = std::clamp((level - kind.level) / cost_of_strength, 0, greatest_strength);
  const bool grows =
      std::any_of(kind.use.effects.begin(), kind.use.effects.end(),
                  [](const Effect& effect) { return grows_with_power(effect.deed); });
  stack.strength = static_cast<std::uint8_t>(grows ? steps : 0);
  if (kind.category == Category::wand) {
    const int luck = rolls.between(-1, 1);
    stack.charges = static_cast<std::uint8_t>(usual_charges + luck + (grows ? 0 : steps));
  }
}

Stack spend_budget(core::Stream& rolls, int level, Stack stack) {
  const ItemKind& kind = about(stack.kind);
  if (is_gear(kind.category)) {
    const int luck = rolls.between(-2, 3);
    spend_on_gear(rolls, stack, level, std::max(level - kind.level, 0) + luck);
  } else if (has_looks(kind.category)) {
    spend_on_magic(rolls, stack, level);
  } else if (kind.category == Category::gold) {
    stack.count = static_cast<std::uint16_t>(rolls.between(6 + 2 * level, 14 + 5 * level));
  }
  return stack;
}

}  // namespace

Stack make_item(core::Stream& rolls, int level, std::optional<Category> category) {
  level = std::max(level, 1);
  if (!category) {
    category = static_cast<Category>(core::pick_weighted(
        count_of<Category>, rolls, [](int each) { return category_frequencies[each]; }));
  }
  Stack stack = plain_item(pick_base(rolls, level, *category));
  if (is_gear(*category) && rolls.below(one_cursed_in) == 0) {
    stack.curse = static_cast<Curse>(rolls.between(1, count_of<Curse> - 1));
  }
  return spend_budget(rolls, level, stack);
}

Stack make_item(core::Stream& rolls, int level, Item kind) {
  return spend_budget(rolls, std::max(level, 1), plain_item(kind));
}

Enchantment pick_enchantment(core::Stream& rolls, const Stack& stack, int level) {
  if (!is_gear(stack.category())) {
    return Enchantment::none;
  }
  // Every category of gear has an enchantment by this level.
  constexpr int least_level = 3;
  return static_cast<Enchantment>(core::pick_weighted(count_of<Enchantment>, rolls, [&](int each) {
    const EnchantmentKind& kind = about(static_cast<Enchantment>(each));
    return kind.suits.contains(stack.category()) && kind.level <= std::max(level, least_level) ? 1
                                                                                               : 0;
  }));
}

Stack make_rule_changer(core::Stream& rolls, int level) {
  const auto enchantment =
      static_cast<Enchantment>(pick_weighted(count_of<Enchantment>, rolls, [](int each) {
        const Grants& grants = about(static_cast<Enchantment>(each)).grants;
        return !grants.empty() && changes_a_rule(grants[0].attribute) ? 1 : 0;
      }));
  const Category category = pick_one(about(enchantment).suits, rolls);
  Stack stack = make_item(rolls, level, category);
  stack.enchantment = enchantment;
  stack.curse = Curse::none;
  stack.appraised = true;
  return stack;
}

}  // namespace gloam::content
