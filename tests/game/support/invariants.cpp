#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/terrain/footing.hpp"
#include "tests/game/support/scenarios.hpp"

namespace gloam::testing {
namespace {

using content::Attribute;

const char* fault_in_actor(const rules::World& world, core::Handle handle) {
  const rules::Actor& actor = world.actor(handle);
  const bool is_due = actor.is_alive() && actor.awareness != rules::Awareness::asleep;
  if (world.scheduler().contains(handle) != is_due) {
    return is_due ? "is awake but not scheduled" : "is scheduled but asleep or dead";
  }
  if (!actor.is_alive()) {
    return world.senses().in_view.contains(handle) ? "is dead but in view" : nullptr;
  }
  if (!core::inside_border(actor.at) || !can_stand(world.floor().map, actor, actor.at)) {
    return "is where it cannot stand";
  }
  if (world.floor().actor_at(actor.at) != handle) {
    return "shares its cell";
  }
  if (actor.health > actor[Attribute::health] || actor.stamina > actor[Attribute::stamina] ||
      actor.stamina < 0 || actor.shield < 0) {
    return "has a layer out of bounds";
  }
  const bool has_statuses =
      std::ranges::any_of(actor.status_turns, [](int turns) { return turns > 0; });
  return has_statuses != actor.has_statuses ? "has stale attributes" : nullptr;
}

const char* fault_in_hero(const rules::World& world) {
  const rules::Hero& hero = world.hero();
  if (hero.mana < 0 || hero.mana > most_mana(world)) {
    return "mana is out of bounds";
  }
  if (std::min({hero.gold, hero.points, hero.food, hero.water}) < 0 ||
      hero.water > rules::full_flask) {
    return "a supply is out of bounds";
  }
  std::array<int, content::index(content::Slot::none) + 1> worn{};
  for (const content::Stack& stack : hero.pack) {
    if (stack.worn && (stack.count != 1 || ++worn[content::index(stack.slot())] >
                                               (stack.slot() == content::Slot::ring ? 2 : 1))) {
      return "too much is worn";
    }
  }
  return world.player().is_helpless() ? "the player acts while helpless" : nullptr;
}

const char* fault_in_floor(const rules::World& world) {
  const rules::Floor& floor = world.floor();
  const core::CellSet mainland = core::reachable(floor.map.passable(), floor.arrival);
  if (!mainland.contains(world.player().at) && world.player()[Attribute::flying] <= 0) {
    return "the player is stranded";
  }
  for (const rules::Exit& exit : floor.exits) {
    if (!mainland.contains(exit.at) ||
        (exit.to == floor.id && world.place().role != content::Role::yard)) {
      return "an exit is out of reach or leads nowhere";
    }
  }
  rules::World fresh = world;
  fresh.senses() = {};
  update_senses(fresh);
  const bool agrees = fresh.senses().light == world.senses().light &&
                      fresh.senses().in_line == world.senses().in_line &&
                      fresh.senses().visible == world.senses().visible;
  return agrees ? nullptr : "light or sight is stale";
}

}  // namespace

std::string broken_invariant(const rules::World& world) {
  if (world.is_over()) {
    return world.player().is_alive() == (world.fate().outcome == rules::Outcome::died)
               ? "the ending and the player's health disagree"
               : "";
  }
  for (core::Handle handle = 0; handle < world.floor().actors.size(); ++handle) {
    if (const char* fault = fault_in_actor(world, handle)) {
      return std::string(handle == 0 ? "the player" : about(world.actor(handle).kind).name) + " " +
             fault;
    }
  }
  for (const char* fault : {fault_in_hero(world), fault_in_floor(world)}) {
    if (fault != nullptr) {
      return fault;
    }
  }
  return {};
}

}  // namespace gloam::testing
