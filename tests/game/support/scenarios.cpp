#include "tests/game/support/scenarios.hpp"

#include <algorithm>
#include <stdexcept>

#include "game/rules/magic/work.hpp"
#include "game/rules/turns/play.hpp"

namespace gloam::testing {

using content::Attribute;

Ambush::Ambush(std::initializer_list<std::string_view> rows, std::initializer_list<Mark> legend)
    : Scene(rows, legend) {
  grant(Attribute::health, 1000);
  player().health = player()[Attribute::health];
  wake_all();
}

void toughen(Scene& scene) {
  for (core::Handle handle = 1; handle < scene.world.floor().actors.size(); ++handle) {
    rules::Actor& monster = scene.monster(handle);
    monster.level = 20;
    rules::refresh_attributes(scene.world, handle);
    weaken(monster, 100);
  }
}

void weaken(rules::Actor& actor, int percent) {
  actor.stamina = actor[Attribute::stamina] * percent / 100;
  actor.health = std::max(actor[Attribute::health] * percent / 100, 1);
}

int harm_to(const rules::Actor& actor) {
  return actor.most_vitality() - actor.stamina - actor.health;
}

void invoke(Scene& scene, const content::Working& working, core::Point target) {
  rules::work(scene.world, working, {.target = target});
  rules::update_senses(scene.world);
}

rules::Refusal use(Scene& scene, int slot, core::Point target) {
  return scene.play({rules::Verb::use, target, slot});
}

int give_and_use(Scene& scene, content::Item item, core::Point target) {
  const int slot = scene.give(item);
  if (use(scene, slot, target) != rules::Refusal::none) {
    throw std::logic_error("refused: " + std::string(about(item).name));
  }
  return slot;
}

int spell_slot(const Scene& scene, content::Spell spell) {
  const auto& spells = scene.world.hero().spells;
  return static_cast<int>(std::ranges::find(spells, spell, &rules::KnownSpell::spell) -
                          spells.begin());
}

int ticks_for(Scene& scene, const rules::Command& command) {
  const int before = scene.world.scheduler().now();
  scene.play(command);
  return scene.world.scheduler().now() - before;
}

content::Terrain terrain_at(const Scene& scene, int x, int y) {
  return scene.world.floor().map[{x, y}];
}

rules::World begun_world(content::Mode mode, const std::string& seed,
                         content::Background background) {
  protocol::start_crypto();
  core::Secret key{};
  std::ranges::copy(seed.substr(0, key.size()), key.begin());
  rules::World world(mode, key, key);
  rules::begin(world, background, content::People::lastlighter);
  return world;
}

core::Secret hash_of(const rules::World& world) {
  core::Hasher hasher;
  world.hash_into(hasher);
  return hasher.digest();
}

}  // namespace gloam::testing
