#include "game/content/items/item.hpp"

#include <algorithm>

#include "game/content/items/kinds/body_armour.hpp"
#include "game/content/items/kinds/jewellery.hpp"
#include "game/content/items/kinds/launchers_and_shields.hpp"
#include "game/content/items/kinds/limb_armour.hpp"
#include "game/content/items/kinds/potions.hpp"
#include "game/content/items/kinds/provisions.hpp"
#include "game/content/items/kinds/scrolls.hpp"
#include "game/content/items/kinds/wands.hpp"
#include "game/content/items/kinds/weapons.hpp"

namespace gloam::content {
namespace {

template <std::size_t... Sizes>
consteval auto join_item_kinds(const std::array<ItemKind, Sizes>&... parts) {
  std::array<ItemKind, (Sizes + ...)> whole{};
  auto next = whole.begin();
  ((next = std::copy(parts.begin(), parts.end(), next)), ...);
  return whole;
}

constexpr auto item_table = join_item_kinds(
    item_kinds::weapons::rows, item_kinds::launchers_and_shields::rows,
    item_kinds::body_armour::rows, item_kinds::limb_armour::rows, item_kinds::jewellery::rows,
    item_kinds::potions::rows, item_kinds::scrolls::rows, item_kinds::wands::rows,
    item_kinds::provisions::rows);

constexpr auto category_table = std::to_array<CategoryKind>({
    {Category::weapon, "weapon", ')', 152},
    {Category::launcher, "launcher", '}', 180},
    {Category::shield, "shield", ']', 110},
    {Category::armour, "armour", '[', 110},
    {Category::jewellery, "jewellery", '=', 122},
    {Category::lantern, "lantern", '(', 222},
    {Category::potion, "potion", '!', 213},
    {Category::scroll, "scroll", '?', 195},
    {Category::wand, "wand", '/', 147},
    {Category::primer, "primer", '?', 187},
    {Category::food, "food", '%', 173},
    {Category::gold, "gold", '$', 220},
    {Category::oil, "oil", '6', 214},
    {Category::lost_lantern, "lantern of the dead", '9', 159},
    {Category::relic, "relic", '*', 196},
});

using ItemLooks = std::array<std::string_view, looks_per_category>;
constexpr ItemLooks potion_looks{"amber",    "inky",    "milky",   "smoking", "violet", "oily",
                                 "russet",   "pale",    "fizzing", "silvery", "muddy",  "crimson",
                                 "golden",   "cloudy",  "emerald", "syrupy",  "icy",    "glowing",
                                 "speckled", "tarry",   "rosy",    "briny",   "ochre",  "swirling",
                                 "clear",    "curdled", "indigo",  "gritty"};
constexpr ItemLooks scroll_looks{
    "singed",      "waxed",   "mildewed", "gilded",   "tattered", "knotted",  "ashen",
    "blotted",     "creased", "sooty",    "ribboned", "yellowed", "nibbled",  "scented",
    "stitched",    "damp",    "brittle",  "smudged",  "sealed",   "crumpled", "faded",
    "illuminated", "greasy",  "dusty",    "torn",     "spidery",  "unsigned", "black-edged"};
constexpr ItemLooks wand_looks{"hazel",   "bone",   "copper",    "glass",  "ivory",   "ebony",
                               "twisted", "forked", "pewter",    "willow", "coral",   "jet",
                               "knobbly", "antler", "brass",     "slate",  "rowan",   "hollow",
                               "painted", "thorny", "amber",     "reed",   "notched", "quartz",
                               "elder",   "tin",    "feathered", "crooked"};

consteval int item_kinds_in(Category category, int level) {
  int kinds = 0;
  for (const ItemKind& kind : item_table) {
    kinds += kind.category == category && kind.level <= level ? 1 : 0;
  }
  return kinds;
}

constexpr int deepest_item_level = 20;

static_assert(is_in_order(item_table));
static_assert(is_in_order(category_table));
static_assert(every_row(category_table, [](const CategoryKind& category) consteval {
  return item_kinds_in(category.id, 1) > 0 &&
         (!has_looks(category.id) ||
          item_kinds_in(category.id, deepest_item_level) <= looks_per_category);
}));
static_assert(every_row(item_table, [](const ItemKind& kind) {
  const bool gear = is_gear(kind.category);
  const bool bought = kind.category < Category::gold;
  return gear == !kind.grants.empty() && gear == (kind.slot != Slot::none) &&
         (bought && !gear) == !kind.use.effects.empty() && bought == (kind.frequency > 0) &&
         is_aimed(kind.use.shape) == (kind.category == Category::wand) &&
         kind.use.range <= longest_range && kind.level <= deepest_item_level &&
         !kind.description.empty();
}));

}  // namespace

const ItemKind& about(Item item) { return item_table[index(item)]; }

const CategoryKind& about(Category category) { return category_table[index(category)]; }

std::string_view look_name(Category category, int look) {
  if (category == Category::wand) {
    return wand_looks[look];
  }
  return (category == Category::potion ? potion_looks : scroll_looks)[look];
}

}  // namespace gloam::content
