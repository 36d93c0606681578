#include <catch2/catch.hpp>

#include <map>
#include <set>

#include "game/content/items/make_up.hpp"
#include "game/content/magic/spell.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"

namespace gloam::ui {
namespace {

using content::Item;

rules::ItemFace known_face(content::Stack stack, int count = 1) {
  stack.count = static_cast<std::uint16_t>(count);
  return {.stack = stack, .category = stack.category(), .known = true};
}

rules::ItemFace unknown_face(content::Category category, int look, int count = 1) {
  return {.stack = {.count = static_cast<std::uint16_t>(count)},
          .category = category,
          .look = static_cast<std::uint8_t>(look)};
}

std::string details_of(const rules::ItemFace& face) {
  std::string text;
  for (const std::string& paragraph : item_details(face)) {
    text += paragraph + '\n';
  }
  return text;
}

TEST_CASE("a name is built from quality and material and enchantment") {
  using content::Material;
  CHECK(an_item(known_face({.kind = Item::sword,
                            .material = Material::iron,
                            .quality = 1,
                            .enchantment = content::Enchantment::flame})) ==
        "a +1 iron sword of flame");
  CHECK(an_item(known_face({.kind = Item::sword, .material = Material::iron})) == "an iron sword");
  CHECK(an_item(known_face({.kind = Item::axe, .quality = -2})) == "a -2 axe");
  CHECK(an_item(known_face({.kind = Item::boots, .material = Material::eelskin})) ==
        "a pair of eelskin boots");
  CHECK(an_item(known_face({.kind = Item::axe, .curse = content::Curse::lead})) == "a cursed axe");
  CHECK(an_item(known_face({.kind = Item::hourglass})) == "an hourglass");
  CHECK(an_item(known_face({.kind = Item::healing, .strength = 2})) ==
        "a strong potion of healing");
  CHECK(an_item(known_face({.kind = Item::flames, .charges = 3})) == "a wand of flames (3)");
  CHECK(an_item(known_face(make_artefact(content::Artefact::nightjar))) == "Nightjar (+2 dagger)");
  CHECK(an_item(known_face({.kind = Item::gold}, 1)) == "1 gold");
  CHECK(an_item(known_face({.kind = Item::ember})) == "the ember");
  CHECK(an_item(unknown_face(content::Category::potion, 1)) == "an inky potion");
  CHECK(an_item(unknown_face(content::Category::potion, 1, 2)) == "2 inky potions");
}

TEST_CASE("every kind has a correct article and plural") {
  const std::map<Item, std::string> irregular{
      {Item::staff, "2 staves"},          {Item::skinning_knife, "2 skinning knives"},
      {Item::loaf, "2 loaves"},           {Item::troll_tooth, "2 troll teeth"},
      {Item::hourglass, "2 hourglasses"}, {Item::cuirass, "2 cuirasses"},
      {Item::plate, "2 plate harnesses"}};
  const std::set<Item> take_an{Item::axe,        Item::oilskin,   Item::ox_ring,
                               Item::ember_ring, Item::owl_charm, Item::hourglass};
  std::set<std::string> names;
  for (const Item item : content::all<Item>) {
    if (about(item).category >= content::Category::gold) {
      continue;
    }
    const std::string one = item_name(known_face({.kind = item}));
    CHECK(names.insert(one).second);
    CHECK(an_item(known_face({.kind = item})) == (take_an.contains(item) ? "an " : "a ") + one);
    std::string regular = "2 " + one;
    regular.insert(std::min(regular.find(" of "), regular.size()), "s");
    CHECK(an_item(known_face({.kind = item}, 2)) ==
          (irregular.contains(item) ? irregular.at(item) : regular));
  }
}

TEST_CASE("no two looks of a category are alike") {
  for (const auto category :
       {content::Category::potion, content::Category::scroll, content::Category::wand}) {
    std::set<std::string_view> looks{""};
    for (int look = 0; look < content::looks_per_category; ++look) {
      CHECK(looks.insert(look_name(category, look)).second);
    }
  }
}

TEST_CASE("every kind has a short summary and details with no gap left") {
  for (const Item item : content::all<Item>) {
    const rules::ItemFace face = known_face(plain_item(item));
    CAPTURE(item_name(face), item_summary(face));
    CHECK(item_summary(face).empty() ==
          (face.category >= content::Category::gold && face.category != content::Category::oil));
    CHECK(item_summary(face).size() <= 42);
    CHECK_THAT(details_of(face),
               Catch::Contains(std::string(about(item).description)) && !Catch::Contains("{}"));
  }
}

TEST_CASE("details tell of runes but not what they are") {
  rules::ItemFace face = known_face({.kind = Item::sword});
  const content::Colour plain = item_colour(face);
  CHECK_THAT(details_of(face), !Catch::Contains("curse"));
  face.runed = true;
  CHECK(item_name(face) == "runed sword");
  CHECK_THAT(details_of(face), Catch::Contains("an enchantment, a curse or both"));
  face = known_face({.kind = Item::sword, .curse = content::Curse::lead});
  CHECK_THAT(details_of(face), Catch::Contains("The curse of lead: speed -15%"));
  CHECK(item_colour(face) != plain);
  CHECK(item_summary(unknown_face(content::Category::wand, 0)).empty());
  CHECK_THAT(details_of(unknown_face(content::Category::wand, 0)), !Catch::Contains("Charges"));
}

TEST_CASE("grants and workings are described with their real numbers") {
  using enum content::Attribute;
  CHECK(describe(content::Grants{
            {attack, 2}, {resist_fire, -30}, {fire_brand, 2}, {venom, 1}, {flying, 1}}) ==
        "attack +2, fire resistance -30%, fire damage +2-6, poisons for 1 turn, flies");
  CHECK(describe(about(Item::flames).use, 150) ==
        "bolt, range 6: 13-39 fire damage, burning for 3 turns");
  CHECK(describe(about(Item::healing).use, 200) == "heals 90, ends every ill");
  CHECK(describe(about(Item::dread).use, 300) ==
        "enemies in sight within 7 steps: afraid for 10 turns");
  CHECK(describe(rules::Bounty{.errand = rules::BountyGoal::slay_family, .wanted = 8}) ==
        "slay 8 beasts from the dark");
  CHECK(describe(rules::Bounty{.errand = rules::BountyGoal::hurry, .subject = 5, .wanted = 30}) ==
        "reach depth 5 by turn 3000");
  for (const content::Skill skill : content::all<content::Skill>) {
    CHECK_THAT(describe(about(skill)),
               Catch::EndsWith(".") && !Catch::Contains("{}") && !Catch::Contains(": ."));
  }
}

TEST_CASE("each place in the pack has its own letter") {
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    CHECK(slot_of_letter(slot_letter(slot)) == slot);
  }
  CHECK(slot_letter(26) == 'A');
  CHECK_FALSE(slot_of_letter('[').has_value());
}

}  // namespace

}  // namespace gloam::ui
