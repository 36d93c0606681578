#include <catch2/catch.hpp>

#include <set>

#include "game/content/creatures/background.hpp"
#include "game/content/items/make_up.hpp"
#include "game/content/items/stack.hpp"
#include "game/content/magic/skill.hpp"

namespace gloam::content {
namespace {

core::Stream item_rolls() { return {core::Secret{}, "items"}; }

/// Measures the best of a few finds, which is what a player would be wearing.
int typical_best(core::Stream& rolls, int level, Category category, Slot slot,
                 Attribute attribute) {
  constexpr int trials = 60;
  constexpr int finds = 2;
  int total = 0;
  for (int trial = 0; trial < trials; ++trial) {
    int best = 0;
    for (int found = 0; found < finds;) {
      const Stack stack = make_item(rolls, level, category);
      if (stack.slot() == slot && !about(stack.kind).two_handed) {
        best = std::max(best, attributes_of(stack)[attribute]);
        ++found;
      }
    }
    total += best;
  }
  return (total + trials / 2) / trials;
}

TEST_CASE("gear keeps pace with depth") {
  const auto [level, dice, stamina] =
      GENERATE(table<int, int, int>({{1, 3, 14}, {10, 7, 45}, {20, 10, 90}}));
  CAPTURE(level);
  core::Stream rolls = item_rolls();
  CHECK(typical_best(rolls, level, Category::weapon, Slot::main_hand, Attribute::damage) ==
        Approx(dice).margin(1));
  int set = 0;
  for (const Slot slot :
       {Slot::head, Slot::body, Slot::back, Slot::arms, Slot::hands, Slot::legs, Slot::feet}) {
    set += typical_best(rolls, level, Category::armour, slot, Attribute::stamina);
  }
  CHECK(set == Approx(stamina).epsilon(0.15));
}

TEST_CASE("every kind and material and enchantment and curse is found by depth 20") {
  core::Stream rolls = item_rolls();
  std::set<Item> kinds;
  std::set<Material> materials;
  std::set<Enchantment> enchantments;
  std::set<Curse> curses;
  std::set<int> qualities;
  int gear = 0;
  int cursed = 0;
  int faults = 0;
  for (int each = 0; each < 20'000; ++each) {
    const int level = 1 + each % 20;
    const Stack stack = make_item(rolls, level);
    kinds.insert(stack.kind);
    materials.insert(stack.material);
    enchantments.insert(stack.enchantment);
    curses.insert(stack.curse);
    qualities.insert(stack.quality);
    gear += is_gear(stack.category()) ? 1 : 0;
    cursed += stack.curse != Curse::none ? 1 : 0;
    const bool is_sound = about(stack.kind).level <= level && stack.count == 1 &&
                          worth_of(stack) > 0 &&
                          (stack.material == Material::usual ||
                           about(stack.material).stuff == about(stack.kind).stuff) &&
                          (stack.enchantment == Enchantment::none ||
                           about(stack.enchantment).suits.contains(stack.category())) &&
                          (stack.charges > 0) == (stack.category() == Category::wand);
    faults += is_sound ? 0 : 1;
  }
  CHECK(faults == 0);
  CHECK(kinds.size() == count_of<Item> - 4);  // gold, oil and two lights are placed
  CHECK(materials.size() == count_of<Material>);
  CHECK(enchantments.size() == count_of<Enchantment>);
  CHECK(curses.size() == count_of<Curse>);
  CHECK(qualities == std::set{-2, -1, 0, 1, 2, 3, 4});
  CHECK(9 * cursed == Approx(gear).epsilon(0.1));
}

TEST_CASE("every category can be asked for at any level") {
  core::Stream rolls = item_rolls();
  for (const Category category : all<Category>) {
    for (const int level : {0, 1, 30}) {
      const Stack stack = make_item(rolls, level, category);
      CHECK(stack.category() == category);
      CHECK((pick_enchantment(rolls, stack, level) != Enchantment::none) == is_gear(category));
    }
  }
}

TEST_CASE("a staple is never cursed") {
  core::Stream rolls = item_rolls();
  for (int each = 0; each < 100; ++each) {
    REQUIRE(make_item(rolls, 5, Item::sword).curse == Curse::none);
  }
}

TEST_CASE("a material scales its base and quality adds to it") {
  const Attributes sword =
      attributes_of({.kind = Item::sword, .material = Material::steel, .quality = 2});
  CHECK(sword[Attribute::damage] == 6);
  CHECK(sword[Attribute::attack] == 3);
  const Attributes mail =
      attributes_of({.kind = Item::mail, .material = Material::iron, .quality = 1});
  CHECK(mail[Attribute::stamina] == 26);
  CHECK(mail[Attribute::weight] == 7);
  CHECK(mail[Attribute::noise] == 1);
  CHECK(attributes_of({.kind = Item::dagger,
                       .material = Material::rusty,
                       .quality = -2})[Attribute::damage] == 1);
}

TEST_CASE("a curse brings a drawback and a gift") {
  const Attributes ring = attributes_of({.kind = Item::ward_ring, .curse = Curse::rashness});
  CHECK(ring[Attribute::defence] == -4);
  CHECK(ring[Attribute::damage] == 2);
}

TEST_CASE("only magic that grows with power is found stronger") {
  core::Stream rolls = item_rolls();
  CHECK(make_item(rolls, 1, Item::healing).strength == 0);
  CHECK(make_item(rolls, 20, Item::healing).strength == 4);
  CHECK(make_item(rolls, 20, Item::haste).strength == 0);
  CHECK(make_item(rolls, 20, Item::sloth).charges > usual_charges + 1);
}

TEST_CASE("every deed that is for the player alone belongs to some item") {
  std::set<Deed> used;
  for (const Item item : all<Item>) {
    for (const Effect& effect : about(item).use.effects) {
      used.insert(effect.deed);
    }
  }
  for (int deed = index(Deed::map_floor); deed < count_of<Deed>; ++deed) {
    CAPTURE(deed);
    CHECK(used.contains(static_cast<Deed>(deed)));
  }
}

TEST_CASE("some skill unlocks whatever gear needs one") {
  Attributes learnable;
  for (const Skill skill : all<Skill>) {
    learnable.add(about(skill).grants);
  }
  for (const Item item : all<Item>) {
    if (const auto needs = about(item).needs) {
      CAPTURE(about(item).name);
      CHECK(learnable[*needs] > 0);
    }
  }
}

TEST_CASE("an artefact is gear of a fitting material and dearer than its base") {
  const auto artefact = static_cast<Artefact>(GENERATE(range(1, count_of<Artefact>)));
  CAPTURE(about(artefact).name);
  const Stack stack = make_artefact(artefact);
  CHECK(is_gear(stack.category()));
  CHECK((stack.material == Material::usual ||
         about(stack.material).stuff == about(stack.kind).stuff));
  CHECK(worth_of(stack) > 2 * worth_of(plain_item(stack.kind)));
}

TEST_CASE("every background can wear its whole kit without slowing") {
  const BackgroundKind& kind =
      about(static_cast<Background>(GENERATE(range(0, count_of<Background>))));
  CAPTURE(kind.name);
  Attributes sum;
  sum.add(base_grants);
  sum.add(kind.grants);
  for (const Item item : kind.kit) {
    sum.add(attributes_of(plain_item(item)));
    CHECK_FALSE(about(item).needs.has_value());
  }
  CHECK(sum[Attribute::weight] <= sum[Attribute::strength]);
  CHECK(sum[Attribute::light] == 5);
  CHECK(std::count(kind.kit.begin(), kind.kit.end(), Item::ration) == 2);
}

}  // namespace

}  // namespace gloam::content
