#include "game/content/items/stack.hpp"

#include <algorithm>

#include "game/content/items/make_up.hpp"

namespace gloam::content {
namespace {

constexpr int percent_rounded(int amount, int percent) { return (amount * percent + 50) / 100; }

bool is_arms(const ItemKind& kind) { return kind.category <= Category::launcher; }

/// Returns the amount of one of the base's grants, adjusted for the material.
int amount_in_material(const ItemKind& kind, const Grant& grant, const MaterialKind& material) {
  switch (grant.attribute) {
    case Attribute::weight:
      return percent_rounded(grant.amount, material.weight_percent);
    case Attribute::damage:
    case Attribute::shot_damage:
    case Attribute::power:
      return is_arms(kind) ? percent_rounded(grant.amount, material.percent) : grant.amount;
    case Attribute::stamina:
      return percent_rounded(grant.amount, material.percent);
    default:
      return grant.amount;
  }
}

void add_quality(Attributes& sum, const ItemKind& kind, int quality) {
  const Grant& first = kind.grants[0];
  switch (kind.category) {
    case Category::weapon:
      sum.add(Attribute::damage, std::max(quality, 1 - sum[Attribute::damage]));
      sum.add(Attribute::attack, quality);
      sum.add(Attribute::power, sum[Attribute::power] > 0 ? 6 * quality : 0);
      break;
    case Category::launcher:
      sum.add(Attribute::shot_damage, std::max(quality, 1 - sum[Attribute::shot_damage]));
      sum.add(Attribute::aim, quality);
      break;
    case Category::jewellery:
      sum.add(first.attribute, quality * std::max(1, first.amount / 4));
      break;
    case Category::lantern:
      sum.add(Attribute::shield, 3 * std::max(quality, 0));
      break;
    default: {
      // The small slots are many, so they gain little, and no defence.
      const int step = kind.slot == Slot::body ? 4 : kind.slot == Slot::off_hand ? 2 : 1;
      sum.add(Attribute::stamina, std::max(step * quality, -sum[Attribute::stamina]));
      sum.add(Attribute::defence, step > 1 ? quality / 2 : 0);
    }
  }
}

int worth_of_gear(const Stack& stack) {
  const ItemKind& kind = about(stack.kind);
  const int enchanted =
      stack.enchantment == Enchantment::none ? 0 : 4 + about(stack.enchantment).level / 2;
  const int levels = std::max(0, kind.level + about(stack.material).cost +
                                     stack.quality * cost_of_quality(kind.category) + enchanted);
  const bool is_small = kind.category == Category::armour && kind.slot != Slot::body;
  const int worth = (30 + 14 * levels + levels * levels / 2) / (is_small ? 2 : 1);
  if (stack.artefact != Artefact::none) {
    return worth + 200 + 20 * level_of(stack.artefact);
  }
  return stack.curse == Curse::none ? worth : worth / 2;
}

/// The rarer a potion, scroll or wand, the dearer.
int worth_by_rarity(const ItemKind& kind) { return 20 + 4 * kind.level + 160 / kind.frequency; }

}  // namespace

Attributes attributes_of(const Stack& stack) {
  const ItemKind& kind = about(stack.kind);
  Attributes sum;
  if (!is_gear(kind.category)) {
    return sum;
  }
  const MaterialKind& material = about(stack.material);
  for (const Grant& grant : kind.grants) {
    sum.add(grant.attribute, amount_in_material(kind, grant, material));
  }
  add_quality(sum, kind, stack.quality);
  sum.add(is_arms(kind) ? material.on_arms : material.on_armour);
  sum.add(about(stack.enchantment).grants);
  sum.add(about(stack.curse).drawback);
  sum.add(about(stack.curse).gift);
  sum.add(about(stack.artefact).grants);
  return sum;
}

std::optional<Skill> skill_lent_by(const Stack& stack) {
  const std::optional<Skill> lent = about(stack.artefact).lends;
  return lent ? lent : about(stack.enchantment).lends;
}

int worth_of(const Stack& stack) {
  const ItemKind& kind = about(stack.kind);
  switch (kind.category) {
    case Category::potion:
    case Category::scroll:
      return worth_by_rarity(kind) * stack.power_percent() / 100;
    case Category::wand:
      return worth_by_rarity(kind) * stack.power_percent() * (1 + stack.charges) / 300;
    case Category::primer:
      return 60;
    case Category::food:
      return kind.use.effects[0].amount / 50;
    case Category::gold:
      return 1;
    case Category::oil:
      return 30;
    case Category::lost_lantern:
    case Category::relic:
      return 0;
    default:
      return worth_of_gear(stack);
  }
}

Stack plain_item(Item kind) {
  const bool is_wand = about(kind).category == Category::wand;
  return {
      .kind = kind, .charges = static_cast<std::uint8_t>(is_wand ? usual_charges : 0), .count = 1};
}

Stack make_artefact(Artefact artefact) {
  const ArtefactKind& kind = about(artefact);
  // An artefact is famous, so its curse is known from the start.
  return {.kind = kind.base,
          .material = kind.material,
          .quality = kind.quality,
          .curse = kind.curse,
          .artefact = artefact,
          .appraised = true,
          .count = 1};
}

int level_of(Artefact artefact) { return about(artefact).level; }

}  // namespace gloam::content
