#include <catch2/catch.hpp>

#include "game/content/items/make_up.hpp"
#include "game/rules/character/skills.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/panels/texts.hpp"
#include "game/ui/records/dump.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/examine.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/messages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"
#include "tests/game/support/scenarios.hpp"

namespace gloam::ui {
namespace {

std::string last_words(const testing::Scene& scene) {
  return message_for(scene.world.journal().recent(0)).text;
}

std::string sheet_of(const testing::Scene& scene) {
  std::string text;
  for (const Message& line : text_of_page(scene.session, Panel::sheet, 400)) {
    text += line.text + "\n";
  }
  return text;
}

TEST_CASE("whatever restores says by how much") {
  testing::Corridor scene("#@#");
  scene.player().stamina -= 7;
  testing::invoke(scene, {.effects = {{content::Deed::refresh, 100}}});
  CHECK(last_words(scene) == "You regain 7 stamina.");
  testing::invoke(scene, {.effects = {{content::Deed::shield, 9}}});
  CHECK(last_words(scene) == "You gain 9 shield.");
  scene.world.hero().mana -= 5;
  testing::invoke(scene, {.effects = {{content::Deed::inspire, 100}}});
  CHECK(last_words(scene) == "You regain 5 mana, and your spells are ready again.");
}

TEST_CASE("a shot or a spell that finds nobody says so") {
  testing::Corridor scene("#.@..O#");
  testing::give_and_use(scene, content::Item::sling);
  scene.play({rules::Verb::shoot, {1, 1}});
  CHECK(last_words(scene) == "Your shot finds nobody.");
  scene.teach(content::Skill::spark);
  scene.play({rules::Verb::cast, {1, 1}, 0});
  CHECK(last_words(scene) == "Your spark finds nobody.");
  scene.play({rules::Verb::shoot, {5, 1}});
  CHECK(scene.count(rules::EventKind::found_nobody) == 2);
}

TEST_CASE("neither the dying nor the speechless are said to cast") {
  for (const content::Monster monster : content::all<content::Monster>) {
    const content::MonsterKind& kind = about(monster);
    const auto is_cast = [&](content::Spell spell) {
      return message_for({.kind = rules::EventKind::cast,
                          .subject = rules::who_is(monster),
                          .detail = rules::byte(spell)})
                 .text.find(" casts ") != std::string::npos;
    };
    CAPTURE(kind.name);
    CHECK_FALSE((kind.last_act && is_cast(*kind.last_act)));
    for (const content::Spell spell : kind.spells) {
      CHECK(is_cast(spell) == kind.language.has_value());
    }
  }
}

TEST_CASE("the timeline has vaults and changes of people and each artefact once") {
  testing::Corridor scene("#@)#");
  scene.world.floor().vaults.insert({2, 1});
  scene.world.floor().loot[0].stack = {
      .kind = content::Item::dagger, .artefact = content::Artefact::nightjar, .count = 1};
  scene.step(testing::east);
  scene.play({.verb = rules::Verb::take, .slot = 0});
  const auto& pack = scene.world.hero().pack;
  const auto slot =
      std::ranges::find(pack, content::Artefact::nightjar, &content::Stack::artefact) -
      pack.begin();
  REQUIRE(scene.play({.verb = rules::Verb::drop, .slot = static_cast<int>(slot)}) ==
          rules::Refusal::none);
  REQUIRE(scene.play({.verb = rules::Verb::take, .slot = 0}) == rules::Refusal::none);
  change_people(scene.world);
  const std::string dump = write_dump(scene.session);
  CHECK_THAT(dump, Catch::Contains("  Entered a vault in the Cellars\n") &&
                       Catch::Contains("  Changed people, to ") &&
                       Catch::Contains("  Found Nightjar"));
  CHECK(dump.find("Found Nightjar") == dump.rfind("Found Nightjar"));
}

TEST_CASE("resistances are shown only as far as they count") {
  testing::Corridor scene("#@#");
  scene.grant(resistance_to(content::DamageType::fire), 135);
  CHECK_THAT(write_dump(scene.session), Catch::Contains("fire 80%"));
  CHECK_THAT(sheet_of(scene), Catch::Contains("fire 80% (the limit)"));
}

TEST_CASE("a host is told how to feed the demon and how long it stays") {
  testing::Corridor scene("#@A#", {{'A', content::Terrain::altar}});
  const int gift = scene.give(content::Item::sword);
  REQUIRE(scene.play({rules::Verb::offer, {2, 1}, gift}) == rules::Refusal::none);
  const std::string meal(meal_of(scene.world.hero().demon.appetite));
  CHECK_THAT(last_words(scene), Catch::Contains("hungry for " + meal));
  CHECK_THAT(sheet_of(scene), Catch::Contains(meal) && Catch::Contains("4 floors further on"));
  const std::string loss =
      fill("your {} slot", {slot_name(shape_of(scene.world.hero().demon).displaces)});
  CHECK_THAT(last_words(scene), Catch::Contains(loss));
  CHECK_THAT(sheet_of(scene), Catch::Contains(loss));
}

TEST_CASE("a curse tells what it does as it takes hold") {
  testing::Corridor scene("#@#");
  scene.world.hero().pack[20] = {
      .kind = content::Item::axe, .curse = content::Curse::lead, .count = 1};
  testing::use(scene, 20);
  CHECK_THAT(last_words(scene), Catch::Contains("speed -15%, but physical resistance +15%."));
}

TEST_CASE("a bounty says where its quarry is and fits the guild's list") {
  rules::Bounty bounty{.errand = rules::BountyGoal::slay_unique,
                       .subject = rules::byte(content::Monster::mother_tallow),
                       .gold = 670,
                       .points = 6};
  CHECK(describe(bounty) == "slay Mother Tallow (Cellars 3)");
  for (const content::Monster monster : content::all<content::Monster>) {
    bounty.subject = rules::byte(monster);
    CHECK((!about(monster).unique || panels::bounty_terms(bounty).size() <= 72));
  }
}

TEST_CASE("examining tells the family that bounties and enchantments name") {
  testing::Corridor scene("#@r#");
  std::string text;
  for (const Message& paragraph : describe_cell_fully(scene.view(), {2, 1})) {
    text += paragraph.text;
  }
  CHECK_THAT(text, Catch::Contains("Family: beast."));
}

TEST_CASE("a summary of gear tells what the piece is chosen for") {
  const auto summary = [](const content::Stack& stack) {
    return item_summary(rules::true_face(stack));
  };
  CHECK(summary(plain_item(content::Item::spear)) == "dmg 3-9, reach +1");
  CHECK(summary(plain_item(content::Item::axe)) == "dmg 3-9, sweeps");
  CHECK_THAT(
      summary(
          {.kind = content::Item::sword, .enchantment = content::Enchantment::flame, .count = 1}),
      Catch::Contains("fire damage"));
}

TEST_CASE("a spell's page explains its statuses and quotes no figure that means nothing") {
  const content::Working& trance = about(content::Spell::trance).working;
  CHECK_THAT(describe(trance, 100), !Catch::Contains("0%"));
  CHECK_FALSE(grows_with_power(trance));
  CHECK(grows_with_power(about(content::Spell::spark).working));
  REQUIRE(describe_statuses(trance).size() == 1);
  CHECK_THAT(describe_statuses(trance)[0], Catch::StartsWith("Slowed: "));
}

}  // namespace

}  // namespace gloam::ui
