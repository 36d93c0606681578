#include "game/content/items/item.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto item_table = std::to_array<ItemKind>({
    {.id = Item::dagger,
     .name = "dagger",
     .category = Category::weapon,
     .frequency = 4,
     .grants = {{damage, 2}, {attack, 2}, {blow_delay, -25}, {backstab, 2}},
     .description = "Quick. Fourfold damage to the unaware."},
    {.id = Item::sword,
     .name = "sword",
     .category = Category::weapon,
     .frequency = 5,
     .grants = {{damage, 3}, {attack, 1}, {defence, 1}},
     .description = "Sure, and parries."},
    {.id = Item::spear,
     .name = "spear",
     .category = Category::weapon,
     .frequency = 5,
     .grants = {{damage, 3}, {reach, 1}},
     .description = "Tab strikes from two steps away."},
    {.id = Item::axe,
     .name = "axe",
     .category = Category::weapon,
     .frequency = 5,
     .grants = {{damage, 3}, {sweep, 1}},
     .description = "Hits every enemy beside you."},
    {.id = Item::maul,
     .name = "maul",
     .category = Category::weapon,
     .frequency = 4,
     .grants = {{damage, 6}, {blow_delay, 40}, {snare, 3}},
     .description = "Slow, and slows what it hits."},
    {.id = Item::jerkin,
     .name = "leather jerkin",
     .category = Category::armour,
     .frequency = 3,
     .grants = {{stamina, 8}},
     .description = "Light and quiet."},
    {.id = Item::cloak,
     .name = "dusk cloak",
     .category = Category::armour,
     .frequency = 4,
     .grants = {{defence, 2}, {noise, -1}},
     .description = "Hard to notice, hard to hit."},
    {.id = Item::mail,
     .name = "mail shirt",
     .category = Category::armour,
     .frequency = 5,
     .grants = {{stamina, 18}, {noise, 1}},
     .description = "Sturdy, but it jingles."},
    {.id = Item::plate,
     .name = "plate harness",
     .category = Category::armour,
     .frequency = 3,
     .grants = {{stamina, 32}, {noise, 3}, {defence, -1}},
     .description = "A wall, and as loud as a smithy."},
    {.id = Item::ward_charm,
     .name = "ward charm",
     .category = Category::charm,
     .frequency = 3,
     .grants = {{shield, 8}},
     .description = "Refills while your lantern shines."},
    {.id = Item::salamander_charm,
     .name = "salamander charm",
     .category = Category::charm,
     .frequency = 3,
     .grants = {{resist_fire, 40}, {resist_poison, 50}},
     .description = "Turns aside fire and venom."},
    {.id = Item::owl_charm,
     .name = "owl charm",
     .category = Category::charm,
     .frequency = 3,
     .grants = {{light, 2}, {attack, 2}},
     .description = "A longer light and a truer aim."},
    {.id = Item::healing,
     .name = "healing",
     .category = Category::potion,
     .frequency = 16,
     .use = {.effect = Effect::heal, .amount = 30},
     .description = "Restores 30 health, and ends every ill."},
    {.id = Item::vigour,
     .name = "vigour",
     .category = Category::potion,
     .frequency = 9,
     .use = {.effect = Effect::refresh},
     .description = "Restores all stamina."},
    {.id = Item::haste,
     .name = "haste",
     .category = Category::potion,
     .frequency = 7,
     .use = {.effect = Effect::grant_status, .status = Status::hasted, .amount = 14},
     .description = "You act 60% faster for 14 turns."},
    {.id = Item::might,
     .name = "might",
     .category = Category::potion,
     .frequency = 7,
     .use = {.effect = Effect::grant_status, .status = Status::mighty, .amount = 25},
     .description = "Harder, surer blows for 25 turns."},
    {.id = Item::warding,
     .name = "warding",
     .category = Category::potion,
     .frequency = 7,
     .use = {.effect = Effect::grant_status, .status = Status::warded, .amount = 30},
     .description = "35 more shield for 30 turns."},
    {.id = Item::escape,
     .name = "escape",
     .category = Category::scroll,
     .frequency = 7,
     .use = {.effect = Effect::teleport},
     .description = "Takes you far away on this floor."},
    {.id = Item::mapping,
     .name = "mapping",
     .category = Category::scroll,
     .frequency = 5,
     .use = {.effect = Effect::map_floor},
     .description = "Shows the shape of this floor."},
    {.id = Item::sunburst,
     .name = "sunburst",
     .category = Category::scroll,
     .frequency = 7,
     .use = {.effect = Effect::flare, .amount = 10},
     .description = "Deals 10-30 to each enemy in sight."},
    {.id = Item::dread,
     .name = "dread",
     .category = Category::scroll,
     .frequency = 5,
     .use = {.effect = Effect::frighten, .amount = 10},
     .description = "Enemies in sight flee for 10 turns."},
    {.id = Item::slumber,
     .name = "slumber",
     .category = Category::scroll,
     .frequency = 5,
     .use = {.effect = Effect::lull},
     .description = "Enemies in sight fall asleep."},
    {.id = Item::whetting,
     .name = "whetting",
     .category = Category::scroll,
     .frequency = 7,
     .use = {.effect = Effect::improve_weapon},
     .description = "Improves your weapon for good."},
    {.id = Item::tempering,
     .name = "tempering",
     .category = Category::scroll,
     .frequency = 6,
     .use = {.effect = Effect::improve_armour},
     .description = "Improves your armour for good."},
    {.id = Item::gold,
     .name = "gold",
     .category = Category::gold,
     .description = "Counts towards your score."},
    {.id = Item::ember,
     .name = "ember",
     .category = Category::relic,
     .description = "The fire of Lastlight. Take it and win."},
});

constexpr auto category_table = std::to_array<CategoryKind>({
    {.id = Category::weapon,
     .name = "weapon",
     .symbol = ')',
     .colour = 152,
     .per_quality = {{attack, 1}, {damage, 1}}},
    {.id = Category::armour,
     .name = "armour",
     .symbol = '[',
     .colour = 110,
     .per_quality = {{stamina, 4}, {defence, 1}}},
    {.id = Category::charm,
     .name = "charm",
     .symbol = '"',
     .colour = 122,
     .per_quality = {{shield, 3}}},
    {.id = Category::potion, .name = "potion", .symbol = '!', .colour = 213},
    {.id = Category::scroll, .name = "scroll", .symbol = '?', .colour = 195},
    {.id = Category::gold, .name = "gold", .symbol = '$', .colour = 220},
    {.id = Category::relic, .name = "the ember", .symbol = '*', .colour = 196},
});

using Looks = std::array<std::string_view, looks_per_category>;
constexpr Looks potion_looks{"amber",  "inky", "milky", "smoking",
                             "violet", "oily", "rusty", "pale"};
constexpr Looks scroll_looks{"singed",   "waxed",   "mildewed", "gilded",
                             "tattered", "knotted", "ashen",    "blotted"};

consteval int kinds_in(Category category) {
  int kinds = 0;
  for (const ItemKind& kind : item_table) {
    kinds += kind.category == category ? 1 : 0;
  }
  return kinds;
}

static_assert(is_in_order(item_table));
static_assert(is_in_order(category_table));
static_assert(kinds_in(Category::potion) <= looks_per_category);
static_assert(kinds_in(Category::scroll) <= looks_per_category);
static_assert(every_row(item_table, [](const ItemKind& kind) {
  constexpr std::size_t room_in_pack_list = 40;
  return is_gear(kind.category) == !kind.grants.empty() &&
         is_consumable(kind.category) == (kind.use.effect != Effect::none) &&
         kind.description.size() <= room_in_pack_list;
}));

}  // namespace

const ItemKind& about(Item item) { return item_table[index(item)]; }

const CategoryKind& about(Category category) { return category_table[index(category)]; }

std::string_view look_name(Category category, int look) {
  return (category == Category::potion ? potion_looks : scroll_looks)[look];
}

Attributes attributes_of(Item item, int quality) {
  Attributes result;
  result.add(about(item).grants);
  result.add(about(about(item).category).per_quality, quality);
  return result;
}

}  // namespace gloam::content
