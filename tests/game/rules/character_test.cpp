#include "game/rules/actions/stairs.hpp"
#include "game/rules/actions/trade.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/character/possession.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/character/upkeep.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

using content::Appetite;
using content::Language;

void throw_away_food(Hero& hero) {
  while (const auto meal = next_meal(hero)) {
    hero.pack[*meal] = {};
  }
}

TEST_CASE("the player eats unasked and starves when the food is gone") {
  Corridor scene("#@#");
  const int supplies = scene.view().food_turns();
  scene.wait(supplies - 1);
  CHECK(scene.count(EventKind::ate) == 2);
  CHECK_FALSE(scene.player().has(Status::starving));
  scene.wait(300);
  CHECK(scene.player().has(Status::starving));
  CHECK_FALSE(scene.world.is_over());
  Corridor rescued("#@#");
  give_status(rescued.world, 0, Status::starving, 2);
  give_and_use(rescued, Item::ration);
  CHECK_FALSE(rescued.player().has(Status::starving));
  scene.wait(101);
  CHECK(scene.world.fate().blow.detail == content::index(Status::starving));
}

TEST_CASE("heat empties the flask and water fills it") {
  Corridor scene("#@~#");
  scene.wait(200);
  CHECK(scene.view().water() == full_flask);
  scene.world.floor().id.place = content::Place::furnace;
  scene.wait(1000);
  CHECK(scene.view().water() == 0);
  scene.wait(200);
  CHECK(scene.player().has(Status::parched));
  scene.step(east);
  CHECK(scene.view().water() == full_flask);
  CHECK_FALSE(scene.player().has(Status::parched));
}

TEST_CASE("a spell recharges from mana on turns without a step") {
  Ambush scene("#.@.+...........g#");
  give_status(scene.world, 1, Status::held, 50);
  scene.teach(Skill::spark);
  const int mana = scene.view().mana();
  const int cost = scene.view().spell(0).cost;
  scene.play({Verb::cast, {3, 1}});
  const int debt = scene.view().spell(0).debt;
  REQUIRE(debt == cost - 2);
  CHECK(scene.view().spell(0).cost == cost + 4);
  scene.step(west);
  scene.step(east);
  CHECK(scene.view().spell(0).debt == debt);
  scene.wait(debt / 2 + 1);
  CHECK(scene.view().spell(0).debt == 0);
  CHECK(scene.view().mana() == mana - cost);
}

TEST_CASE("a spell recharges on the move when nothing is hunting") {
  Corridor scene("#.@...#");
  scene.teach(Skill::spark);
  scene.play({Verb::cast, {3, 1}});
  REQUIRE(scene.view().spell(0).debt > 0);
  for (const Point direction : {west, east, west, east}) {
    scene.step(direction);
  }
  CHECK(scene.view().spell(0).debt == 0);
}

TEST_CASE("a sustained spell reserves mana and refills the shield from the rest") {
  Ambush scene("#@.+...........g#");
  scene.teach(Skill::mana_shield);
  const int most = scene.view().most_mana();
  const int unsustained = scene.player()[Attribute::shield];
  scene.play({Verb::cast});
  CHECK(scene.view().most_mana() == most - scene.view().spell(0).cost);
  const int mana = scene.view().mana();
  scene.wait(2);
  CHECK(scene.player().shield == 3 * scene.player()[Attribute::shield_flow]);
  CHECK(scene.view().mana() < mana);
  scene.play({Verb::cast});
  CHECK(scene.player().shield == unsustained);
  CHECK(scene.view().most_mana() == most);
}

TEST_CASE("nodes make their own tree cheaper and the opposite one dearer") {
  Corridor scene("#@#");
  scene.world.hero().skill_premiums = {};
  for (const Skill skill :
       {Skill::firebolt, Skill::warm_blood, Skill::hot_coals, Skill::flame_fan}) {
    const int cost = scene.view().cost_of(skill);
    scene.world.hero().points = cost + 1;
    CHECK(ticks_for(scene, {.verb = Verb::learn, .slot = content::index(skill)}) == 0);
    CHECK(scene.view().points() == 1);
  }
  // The two spells that were learned add a point to every other spell.
  CHECK(scene.view().cost_of(Skill::pyre) == about(Skill::pyre).cost + 1 - 1);
  CHECK(scene.view().cost_of(Skill::blizzard) == about(Skill::blizzard).cost + 1 + 1);
  CHECK(scene.view().spell(0).debt == 0);
}

TEST_CASE("a skill that gear lends can be used, and is still there to learn") {
  Corridor scene("#@#");
  scene.world.hero().pack[0].enchantment = content::Enchantment::sparks;
  refresh_hero(scene.world);
  CHECK(scene.view().spell_count() == 1);
  CHECK(scene.view().is_lent(Skill::spark));
  CHECK_FALSE(scene.view().has_skill(Skill::spark));
  scene.world.hero().points = scene.view().cost_of(Skill::spark);
  CHECK(scene.play({.verb = Verb::learn, .slot = content::index(Skill::spark)}) == Refusal::none);
  CHECK_FALSE(scene.view().is_lent(Skill::spark));
  CHECK(scene.view().spell_count() == 1);
}

TEST_CASE("learning gives no mana that sustained spells have reserved") {
  Corridor scene("#@#");
  for (const Skill skill : {Skill::burning_blade, Skill::cinder_cloak, Skill::rime_armour,
                            Skill::halo, Skill::guard_stance, Skill::stone_skin, Skill::mana_shield,
                            Skill::stillness, Skill::shroud}) {
    scene.teach(skill);
  }
  // This happens when the gear that paid for the spells has come off.
  for (KnownSpell& known : scene.world.hero().spells) {
    known.sustained = about(known.spell).is_sustained();
  }
  refresh_hero(scene.world);
  scene.world.hero().points = 9;
  REQUIRE(scene.play({.verb = Verb::learn, .slot = content::index(Skill::spark)}) == Refusal::none);
  REQUIRE(scene.view().most_mana() == 0);
  CHECK(scene.view().mana() == 0);
}

TEST_CASE("a brazier counts for a bounty only the first time that it is lit") {
  Corridor scene("#_@_#");
  scene.world.hero().bounties = {
      {.errand = BountyGoal::light_braziers, .wanted = 2, .gold = 50, .state = BountyState::taken}};
  scene.step(west);
  scene.play({Verb::shut, {1, 1}});
  scene.step(west);
  CHECK(scene.view().gold() == 0);
  scene.step(east);
  CHECK(scene.view().gold() == 50);
}

TEST_CASE("knowing a pedlar's language lowers the price") {
  Corridor scene("#@#");
  const Ware ware{.price = 100, .seller = content::Person::silken_pedlar};
  const int strangers_price = price_of(scene.world, ware);
  teach(scene.world, Language::silken, 100);
  CHECK(price_of(scene.world, ware) == strangers_price - 25);
}

TEST_CASE("swaps never leave a skill without what it rests on") {
  Corridor scene("#@#");
  for (int swap = 0; swap < 100; ++swap) {
    swap_a_skill(scene.world);
    Hero hero = scene.world.hero();
    for (const Skill skill : content::all<Skill>) {
      if (std::exchange(hero.skills[content::index(skill)], false)) {
        REQUIRE(why_not_learn(hero, skill) != Refusal::needs_earlier_skill);
        hero.skills[content::index(skill)] = true;
      }
    }
  }
}

TEST_CASE("an inscription teaches once and an understood clue shows the vault") {
  Corridor scene("#@?+..#");
  scene.world.floor().vaults = CellSet::box({4, 1}, {5, 1});
  scene.world.floor().inscriptions.push_back(
      {{2, 1}, phrases_for(Language::silken, content::Occasion::clue)[0]});
  for (const Point way : {east, west, east, west}) {
    scene.step(way);
  }
  CHECK(scene.view().knowledge_of(Language::silken) == 12);
  CHECK_FALSE(scene.view().terrain({5, 1}));
  teach(scene.world, Language::silken, content::fluent);
  scene.step(east);
  CHECK(scene.view().terrain({5, 1}));
}

TEST_CASE("only an understood chant is named and only an understood plan forewarns") {
  for (const int knowledge : {0, content::fluent}) {
    Ambush scene("#@...M#", {{'M', Monster::delver_blaster}});
    teach(scene.world, Language::delvish, knowledge);
    scene.wait();
    CHECK(scene.view().sighting(0).chant.has_value() == (knowledge > 0));
    CHECK(scene.view().marked().contains({1, 1}) == (knowledge > 0));
    speak(scene.world, 1, content::Occasion::plan);
    CHECK(scene.player().has(Status::forewarned) == (knowledge > 0));
  }
}

TEST_CASE("a chant that only summons marks no cells") {
  Ambush scene({"#######", "#.....#", "#@.M..#", "#.....#"}, {{'M', Monster::rat_catcher}});
  for (const Language language : content::all<Language>) {
    teach(scene.world, language, content::fluent);
  }
  for (int turn = 0; turn < 30 && scene.view().sighting(0).chant != Spell::call_rats; ++turn) {
    scene.wait();
  }
  REQUIRE(scene.view().sighting(0).chant == Spell::call_rats);
  CHECK(scene.view().marked().empty());
}

struct Possessed : Corridor {
  explicit Possessed(Appetite appetite, std::string_view row = "#A@#r#") : Corridor(row) {
    play({Verb::offer, {1, 1}, give(Item::renewal)});
    world.hero().demon.appetite = appetite;
  }

  /// Counts the floor's turns and not actions, since a demon may quicken its host.
  void wait_until(int turn) {
    while (world.floor().turns_spent < turn && !world.is_over()) {
      wait();
    }
  }
  bool is_host() const { return view().demon().strength > 0; }
};

TEST_CASE("an altar lends one demon for a few floors and more for a dearer gift") {
  CHECK(strength_for(make_artefact(content::Artefact::daybreak)) >
        strength_for(plain_item(Item::healing)));
  Possessed scene(Appetite::blood);
  CHECK(spell_slot(scene, shape_of(scene.view().demon()).spell) == 0);
  CHECK(scene.view().spell_count() == 1);
  CHECK(scene.play({Verb::offer, {1, 1}, 0}) == Refusal::no_target);
  for (int floor = 0; floor < 4; ++floor) {
    CHECK(scene.is_host());
    enter_floor(scene.world, floors_after(scene.world.mode, scene.world.floor().id)[0]);
  }
  CHECK_FALSE(scene.is_host());
  CHECK(scene.view().spell_count() == 0);
}

TEST_CASE("a demon stays while its appetite is met and bites when it is not") {
  for (const Appetite appetite : content::all<Appetite>) {
    INFO("appetite " << content::index(appetite));
    Possessed unfed(appetite);
    throw_away_food(unfed.world.hero());
    unfed.wait_until(450);
    CHECK_FALSE(unfed.is_host());
    CHECK(unfed.count(EventKind::hurt) == 1);

    Possessed fed(appetite, "#A@Y#r#");
    fed.world.hero().gold = 100;
    fed.wait_until(200);
    hurt_by_peril(fed.world, 1, Peril::trap, 500);
    fed.wait_until(450);
    CHECK(fed.is_host());
    CHECK((fed.view().gold() < 100) == (appetite == Appetite::gold));
    CHECK((terrain_at(fed, 3) == Terrain::cold_brazier) == (appetite == Appetite::flame));
    CHECK(fed.count(EventKind::demon_hungry) == (appetite == Appetite::flesh ? 1 : 0));
  }
}

TEST_CASE("no thrift makes food last more than twice as long") {
  Corridor scene("#@#");
  const int plain = scene.view().food_turns();
  scene.grant(Attribute::appetite, -110);
  CHECK(scene.view().food_turns() == 2 * plain);
}

}  // namespace

}  // namespace gloam::rules
