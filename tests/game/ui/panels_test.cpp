#include "game/ui/panels/panels.hpp"

#include <catch2/catch.hpp>

#include "game/ui/input/events.hpp"
#include "game/ui/input/skill_cursor.hpp"
#include "game/ui/panels/notices.hpp"
#include "game/ui/words/item_names.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using Catch::Contains;
using content::Item;
using content::Skill;
using content::Terrain;
using protocol::function_key;
using testing::Scene;

void press_key(Scene& scene, protocol::Key key) {
  apply_event(scene.session, protocol::key_event(key));
}

TEST_CASE("declining every confirmation spends nothing") {
  Scene scene({"#", "#w>V#", "#.@A#"});
  scene.press("k");
  scene.teach(Skill::spark);
  const auto before = scene.world_hash();
  const std::string opening = GENERATE("h", "l", ">", "na", "za", "F", "A", "D", "/", "Qyes");
  scene.press(opening);
  CHECK(scene.session.interface.panel != Panel::map);
  scene.press("\033");
  CHECK(scene.session.interface.panel == Panel::map);
  CHECK(scene.world_hash() == before);
}

TEST_CASE("a held key does not answer the question that it raised") {
  Scene scene({"#", "#V>#", "#.@#"});
  scene.press("yyyy");
  CHECK_THAT(scene.screen(), Contains("Jump into the chasm?"));
  CHECK(scene.view().depth() == 1);
  scene.press("\r");
  CHECK(scene.view().depth() == 2);
}

TEST_CASE("the pack compares gear with what is worn and acts on it") {
  Scene scene({"#", "#@#"});
  const int slot = scene.give(Item::axe);
  scene.press(std::string{'i', slot_letter(slot)});
  CHECK_THAT(scene.screen(), Contains("In place of your sword") && Contains("Enter wield"));
  scene.press("\r");
  CHECK(scene.view().pack(slot).stack.worn);
}

TEST_CASE("a full pack scrolls to its last place and an onlooker sees all of it") {
  Scene scene({"#", "#@#"});
  scene.world.hero().pack.fill(plain_item(Item::axe));
  scene.world.hero().pack.back() = plain_item(Item::whip);
  scene.press("i");
  CHECK_THAT(scene.screen(), !Contains("Z whip"));
  press_key(scene, protocol::Key::up);
  CHECK_THAT(scene.screen(), Contains("Z whip"));
  protocol::Screen screen;
  draw_pack_page({screen, 0, 0, 80, 24}, scene.session);
  CHECK_THAT(testing::text_of(screen), Contains("a axe") && Contains("Z whip"));
}

TEST_CASE("a filter of the pack takes only its own kind") {
  Scene scene({"#", "#@#"});
  scene.press(std::string{'q', slot_letter(scene.give(Item::axe))});
  CHECK(scene.world.turns() == 0);
  CHECK_THAT(scene.screen(), Contains("Drink which") && !Contains("axe"));
  scene.press("\033V");
  CHECK_THAT(scene.screen(), Contains("nothing of that kind"));
}

TEST_CASE("the hotbar takes new spells and whatever the player puts there") {
  Scene scene({"#", "#@..O#"});
  scene.teach(Skill::spark);
  scene.press(".");
  press_key(scene, function_key(1));
  CHECK(scene.session.interface.cursor == scene.monster().at);
  press_key(scene, function_key(1));
  CHECK(scene.world.hero().deeds.spells_cast == 1);

  scene.press(std::string{'i', slot_letter(scene.give(Item::haste))});
  press_key(scene, function_key(2));
  scene.press("\033\033");
  CHECK_THAT(hotbar_entries(scene.session)[1].label, !Contains("haste"));
  press_key(scene, function_key(2));
  CHECK(scene.player().has(rules::Status::hasted));
  press_key(scene, function_key(2));
  CHECK_THAT(scene.screen(), Contains("none of those left"));
}

TEST_CASE("aiming shows the odds and the cells and warns of an ally") {
  Scene scene({"#", "#r..@.aO#"}, {{'a', content::Monster::shieldbearer}});
  scene.monster(2).side = rules::Side::player;
  scene.teach(Skill::firebolt);
  scene.press("za");
  CHECK(highlights_of(scene.session).hit.contains(scene.monster(1).at));
  CHECK_THAT(scene.screen(), Contains("Cave rat (100% left): ") && !Contains("in the way"));
  scene.press("\t");
  CHECK_THAT(scene.screen(), Contains("your shieldbearer is in the way"));
}

TEST_CASE("instant aim fires with one key") {
  Scene scene({"#", "#@..O#"});
  scene.play({.verb = rules::Verb::use, .slot = scene.give(Item::sling)});
  scene.session.set_options(Options::from({{"automatic_aim", "instant"}}));
  scene.press("f");
  CHECK(scene.world.hero().deeds.shots_fired == 1);
}

TEST_CASE("every node of every tree shows whole at 80x24") {
  Scene scene({"#", "#@#"});
  for (const Skill skill : content::all<Skill>) {
    scene.session.open(Panel::skills, content::index(skill));
    const std::string screen = scene.screen();
    for (const Skill other : content::all<Skill>) {
      if (about(other).school == about(skill).school) {
        REQUIRE_THAT(screen, Contains(std::string(about(other).name)));
      }
    }
    const std::string_view words = about(skill).description;
    CHECK_THAT(screen, Contains(std::string(words.substr(words.rfind(' ') + 1))));
  }
}

TEST_CASE("arrows reach every skill") {
  std::vector<Skill> reached{Skill::spark};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (int way = 0; way < core::straight_directions; ++way) {
      const Skill skill = skill_towards(reached[next], core::directions[way]);
      if (std::ranges::find(reached, skill) == reached.end()) {
        reached.push_back(skill);
      }
    }
  }
  CHECK(reached.size() == content::all<Skill>.size());
}

TEST_CASE("walking into a trader opens the shop and only Enter buys") {
  Scene scene({"#", "#@P#"}, {{'P', Terrain::resident}});
  scene.world.floor().residents = {{.at = {2, 1}, .person = content::Person::smith}};
  scene.world.floor().wares = {{plain_item(Item::mace), 20, content::Person::smith},
                               {plain_item(Item::whip), 900, content::Person::smith}};
  scene.world.hero().gold = 50;
  scene.press("lll\rb\r");
  CHECK_THAT(scene.screen(), Contains("cannot afford"));
  scene.press("a");
  CHECK(scene.view().gold() == 50);
  scene.press("\r\r");
  CHECK(scene.count(rules::EventKind::bought) == 1);
  CHECK_THAT(scene.screen(), Contains("sold out") && Contains("b whip"));
}

TEST_CASE("a shop says which rule a piece changes") {
  Scene scene({"#", "#@P#"}, {{'P', Terrain::resident}});
  scene.world.floor().residents = {{.at = {2, 1}, .person = content::Person::smith}};
  content::Stack shield = plain_item(Item::targe);
  shield.enchantment = content::Enchantment::the_miser;
  scene.world.floor().wares = {{shield, 20, content::Person::smith}};
  scene.press("la");
  CHECK_THAT(scene.screen(), Contains("Half of all harm to you is paid in gold"));
}

TEST_CASE("a pile offers each thing or all") {
  Scene scene({"#", "#@#"});
  for (const Item item : {Item::axe, Item::whip, Item::mace}) {
    scene.world.floor().loot.push_back(
        {scene.player().at, plain_item(item), rules::LootState::left});
  }
  scene.press("gb");
  scene.press("g");
  CHECK_THAT(scene.screen(), Contains("a mace") && Contains("b axe"));
  scene.press(",");
  CHECK(scene.world.floor().loot.empty());
}

TEST_CASE("the lantern is put down as a lure") {
  Scene scene({"#", "#@#"});
  scene.press("p");
  REQUIRE(scene.world.floor().loot.size() == 1);
  CHECK(scene.world.floor().loot[0].stack.kind == Item::lantern);
}

TEST_CASE("help starts with the keys and can be searched") {
  Scene scene({"#", "#@#"});
  scene.press("?");
  CHECK_THAT(scene.screen(), Contains("Help: the keys") && Contains("o      Explore"));
  scene.press("/CAVE RAT\r");
  CHECK(scene.session.interface.panel == Panel::help_page);
  CHECK_THAT(scene.screen(), Contains("cave rat", Catch::CaseSensitive::No));
}

TEST_CASE("every notice and refusal fits the smallest screen") {
  Scene scene({"#", "#@.r#"});
  Interface& interface = scene.session.interface;
  const auto check_fits = [&] {
    std::string text = panels::notice_text(scene.session);
    std::erase(text, '`');
    INFO(text);
    CHECK((!text.empty() && text.size() <= 76 && text.find('{') == std::string::npos));
  };
  for (int notice = 1; notice <= content::index(Notice::guard_marked); ++notice) {
    interface.notice = static_cast<Notice>(notice);
    check_fits();
  }
  for (int refusal = 1; refusal <= content::index(rules::Refusal::game_over); ++refusal) {
    scene.session.refuse(static_cast<rules::Refusal>(refusal));
    check_fits();
  }
}

}  // namespace

}  // namespace gloam::ui
