#include "game/ui/input/keys_for.hpp"

#include <catch2/catch.hpp>

#include "game/ui/input/events.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::ui {
namespace {

using content::Item;
using content::Person;
using content::Terrain;
using rules::Command;
using rules::Verb;
using testing::Scene;

/// Something for every verb lies within reach.
void furnish(Scene& scene) {
  rules::Floor& floor = scene.world.floor();
  floor.residents = {{.at = {1, 1}, .person = Person::smith, .times_met = 1}};
  floor.wares = {{plain_item(Item::cap), 5, Person::armourer},
                 {plain_item(Item::mace), 5, Person::smith},
                 {plain_item(Item::whip), 5, Person::smith}};
  floor.loot = {{scene.player().at, plain_item(Item::flail), rules::LootState::left},
                {scene.player().at, plain_item(Item::maul), rules::LootState::left}};
  floor.exits = {{scene.player().at, floors_after(content::Mode::sprint, floor.id)[0]}};
  scene.world.change_terrain(scene.player().at, Terrain::stairs_down);
  scene.world.hero().gold = scene.world.hero().points = 50;
  scene.world.hero().bounties = {rules::Bounty{}, rules::Bounty{}};
  scene.monster(2).side = rules::Side::player;
  scene.teach(content::Skill::spark);
  scene.give(Item::pick);
  scene.play({.verb = Verb::use, .slot = scene.give(Item::sling)});
}

void check_keys_give(const Session& start, const Command& command) {
  INFO("verb " << content::index(command.verb) << " slot " << command.slot);
  Session direct = start;
  Session typed = start;
  REQUIRE(direct.act(command));
  for (const protocol::Key key : keys_for(start.view(), command)) {
    apply_event(typed, protocol::key_event(key));
  }
  CHECK(typed.interface.panel == Panel::map);
  core::Hasher one;
  core::Hasher other;
  direct.world.hash_into(one);
  typed.world.hash_into(other);
  CHECK(one.digest() == other.digest());
}

TEST_CASE("the keys for a command give that command") {
  Scene scene({"########",  //
               "#P'A...#",  //
               "##@..O.#",  //
               "#YwV..a#"},
              {{'P', Terrain::resident}, {'a', content::Monster::shieldbearer}});
  furnish(scene);
  const int wand = scene.give(Item::sleet);
  const int potion = scene.give(Item::haste);
  const core::Point self = scene.player().at;
  const core::Point ogre = scene.monster().at;
  for (const Command& command : std::initializer_list<Command>{{Verb::wait},
                                                               {Verb::veil},
                                                               {Verb::step, {3, 2}},
                                                               {Verb::step, {2, 3}},
                                                               {Verb::step, {3, 3}},
                                                               {Verb::step, {1, 1}},
                                                               {Verb::shoot, ogre},
                                                               {Verb::shut, {2, 1}},
                                                               {Verb::shut, {1, 3}},
                                                               {Verb::dig, {1, 2}},
                                                               {Verb::cast, ogre, 0},
                                                               {Verb::douse, {1, 3}},
                                                               {Verb::douse, self},
                                                               {Verb::take, {}, 0},
                                                               {Verb::take, {}, 1},
                                                               {Verb::drop, {}, potion},
                                                               {Verb::use, self, potion},
                                                               {Verb::use, {4, 1}, wand},
                                                               {Verb::leave},
                                                               {Verb::buy, {}, 2},
                                                               {Verb::offer, {3, 1}, wand},
                                                               {Verb::order, {}, 2}}) {
    check_keys_give(scene.session, command);
  }
  scene.world.floor().residents[0].person = Person::guildmistress;
  check_keys_give(scene.session, {Verb::accept, {}, 1});
  scene.grant(content::Attribute::reach, 2);
  check_keys_give(scene.session, {Verb::strike, ogre});
}

TEST_CASE("keys reach every skill") {
  Scene scene({"#", "#@#"});
  scene.world.hero().points = 10'000;
  for (int row = 0; row < content::tree_rows; ++row) {
    for (const content::Skill skill : content::all<content::Skill>) {
      if (about(skill).row == row) {
        for (const protocol::Key key :
             keys_for(scene.view(), {Verb::learn, {}, content::index(skill)})) {
          apply_event(scene.session, protocol::key_event(key));
        }
        REQUIRE(scene.view().has_skill(skill));
        scene.world.hero().skills[content::index(skill)] = !about(skill).is_capstone();
      }
    }
  }
}

TEST_CASE("there are no keys for what a player cannot do") {
  const Scene scene({"#", "#@..#"});
  CHECK(keys_for(scene.view(), {Verb::split}).empty());
  CHECK(keys_for(scene.view(), {Verb::step, {3, 1}}).empty());
  CHECK(keys_for(scene.view(), {Verb::use, {}, 40}).empty());
}

TEST_CASE("keys choose any background and people") {
  Session session(testing::sprint_setup("choice"), content::Mode::sprint);
  for (const protocol::Key key :
       keys_for(content::Background::ice_cutter, content::People::fenfolk)) {
    apply_event(session, protocol::key_event(key));
  }
  CHECK(session.view().background() == content::Background::ice_cutter);
  CHECK(session.view().people() == content::People::fenfolk);
}

}  // namespace

}  // namespace gloam::ui
