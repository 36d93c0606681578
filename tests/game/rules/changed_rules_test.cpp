#include "game/rules/actions/pack.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/character/parley.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/senses/light.hpp"
#include "tests/game/rules/scenario.hpp"

namespace gloam::rules {
namespace {

void slay_neighbours(Scene& scene) {
  invoke(scene,
         {.shape = content::Shape::aura, .radius = 1, .effects = {{content::Deed::harm, 99}}});
}

void harm_player(Scene& scene, int damage,
                 content::DamageType type = content::DamageType::physical) {
  wound(scene.world, 0, damage, type, {.kind = EventKind::hurt});
}

TEST_CASE("gear turns a kill into oil, gold, haste, fright and ready spells") {
  Ambush scene("#r@..g#");
  scene.teach(Skill::spark);
  scene.world.hero().spells[0].debt = 9;
  for (const Attribute rule : {Attribute::tallow, Attribute::plunder, Attribute::momentum,
                               Attribute::rout, Attribute::reaping}) {
    scene.grant(rule, 5);
  }
  const int oil = scene.view().oil();
  slay_neighbours(scene);
  CHECK(scene.view().oil() == oil + 5);
  CHECK(scene.world.hero().gold == 5);
  CHECK(scene.player().has(Status::hasted));
  CHECK(scene.monster(2).has(Status::afraid));
  CHECK(scene.view().spell(0).debt == 0);
}

TEST_CASE("a death is turned back once on a floor") {
  Corridor scene("#@#");
  scene.grant(Attribute::last_stand, 1);
  weaken(scene.player(), 50);
  harm_player(scene, 999);
  CHECK(scene.player().health == 1);
  harm_player(scene, 999);
  CHECK(scene.world.is_over());
}

TEST_CASE("a toll pays half of the harm in gold, and eaten fire does none") {
  Corridor scene("#@#");
  scene.world.hero().gold = 100;
  scene.grant(Attribute::toll, 1);
  scene.grant(Attribute::fire_eating, 1);
  harm_player(scene, 10);
  CHECK(harm_to(scene.player()) == 5);
  CHECK(scene.world.hero().gold == 90);
  harm_player(scene, 10, content::DamageType::fire);
  CHECK(harm_to(scene.player()) == 0);
}

TEST_CASE("a lantern can blind on opening, shake off hunters on veiling, and burn blood") {
  Ambush scene("#@...g#");
  give_status(scene.world, 1, Status::held, 50);
  scene.grant(Attribute::vanishing, 1);
  scene.grant(Attribute::flash, 5);
  scene.grant(Attribute::blood_wick, 1);
  scene.play({Verb::veil});
  CHECK(scene.count(EventKind::lost_track) == 1);
  CHECK(scene.view().dread() >= 25);
  scene.wake_all();
  scene.play({Verb::veil});
  CHECK(scene.monster().has(Status::blinded));
  scene.world.hero().oil = 0;
  const int health = scene.player().health;
  for (int turn = 0; turn < 8; ++turn) {
    scene.step(turn % 2 == 0 ? east : west);
  }
  CHECK(lantern_radius(scene.world) > 0);
  CHECK(scene.player().health < health);
}

TEST_CASE("stillness doubles the next blow") {
  Corridor scene("#@O#");
  scene.grant(Attribute::patience, 1);
  const auto most = [&] { return scene.view().odds_against(scene.view().sightings()[0]).most; };
  const int hasty = most();
  scene.world.hero().has_waited = true;
  CHECK(most() == 2 * hasty);
}

TEST_CASE("only one of a vault's three gifts can be taken") {
  Corridor scene("#@.#");
  for (const Item item : {Item::axe, Item::spear, Item::dagger}) {
    scene.world.floor().loot.push_back({.at = {2, 1}, .stack = plain_item(item), .is_choice = 1});
  }
  scene.step(east);
  CHECK(scene.world.floor().loot.size() == 3);
  CHECK(scene.play({.verb = Verb::take, .slot = 1}) == Refusal::none);
  CHECK(scene.world.floor().loot.empty());
  CHECK(std::ranges::count(scene.world.hero().pack, Item::spear, &Stack::kind) == 1);
}

TEST_CASE("an unknown potion is twice as strong for one who is hunted") {
  const auto haste_from = [](Scene& scene) {
    give_and_use(scene, Item::haste);
    return scene.player().status_turns[content::index(Status::hasted)];
  };
  Corridor calm("#@#");
  Ambush hunted("#@....g#");
  CHECK(haste_from(calm) <= 14);
  CHECK(haste_from(hunted) >= 26);
}

TEST_CASE("a second capstone is refused") {
  Corridor scene("#@#");
  scene.world.hero().points = 10000;
  int capstones = 0;
  for (int row = 0; row < content::tree_rows; ++row) {
    for (const Skill skill : content::all<Skill>) {
      const bool is_learned =
          about(skill).row == row &&
          scene.play({.verb = Verb::learn, .slot = content::index(skill)}) == Refusal::none;
      capstones += is_learned && about(skill).is_capstone() ? 1 : 0;
    }
  }
  CHECK(capstones == 1);
}

TEST_CASE("words parley, bluff or command by how much of the language is known") {
  Ambush scene("#@..g#");
  const auto language = about(scene.monster().kind).language.value();
  const auto know = [&](int percent) {
    scene.world.hero().languages[content::index(language)] = byte(percent);
  };
  know(0);
  CHECK(scene.play({Verb::parley}) == Refusal::nobody_listens);
  for (const auto& [percent, speech] :
       {std::pair(20, Speech::parley), {50, Speech::bluff}, {100, Speech::command}}) {
    know(percent);
    CHECK(scene.view().parley().value().speech == speech);
  }
  while (scene.monster().side != Side::player) {
    scene.monster().was_addressed = false;
    REQUIRE(scene.play({Verb::parley}) == Refusal::none);
    CHECK_FALSE(scene.view().parley());
  }
  CHECK(scene.view().deeds().parleys_won == 1);
}

TEST_CASE("the Keeper wakes when one of hers dies near her") {
  Corridor scene("#r@.........&#");
  slay_neighbours(scene);
  CHECK(scene.monster(2).awareness == Awareness::hunting);
}

TEST_CASE("the Keeper wakes when a warden dies at any distance") {
  const Monster slain = GENERATE(Monster::ember_warden, Monster::cave_rat);
  Corridor scene("#M@....................&#", {{'M', slain}});
  slay_neighbours(scene);
  CHECK((scene.monster(2).awareness == Awareness::hunting) == (slain == Monster::ember_warden));
}

}  // namespace
}  // namespace gloam::rules
