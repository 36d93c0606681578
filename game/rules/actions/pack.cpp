#include "game/rules/actions/pack.hpp"

#include <algorithm>
#include <utility>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/gear.hpp"
#include "game/rules/actions/lost_lanterns.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/party/members.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Category;

bool is_gathered(const Hero& hero, Category category) {
  return category >= Category::gold || ((hero.gathers >> content::index(category)) & 1U) != 0;
}

void take_ember(World& world) {
  world.is_ember_taken = true;
  as_each(world, world.members_here(), [&] { receive_ember(world); });
  if (floors_after(world.mode, world.floor().id).empty()) {
    world.end(Outcome::won);
  }
}

void remove_choices(World& world) {
  for (int index = world.floor().loot.size() - 1; index >= 0; --index) {
    if (world.floor().loot[index].is_choice != 0) {
      world.floor().loot.erase(index);
    }
  }
  ++world.hero().deeds.gifts_chosen;
  world.report({.kind = EventKind::choices_faded});
}

bool pick_up(World& world, int index) {
  Hero& hero = world.hero();
  const Loot loot_taken = world.floor().loot[index];
  if (loot_taken.stack.kind == content::Item::lost_lantern) {
    world.floor().loot.erase(index);
    world.note_change_of_light();
    world.party_size() > 1 ? take_up_companions_lantern(world, loot_taken.stack.charges)
                           : take_up_lost_lantern(world, loot_taken.stack);
    return true;
  }
  Stack stack = loot_taken.stack;
  const bool was_burning = loot_taken.is_burning();
  stack.charges = was_burning ? 0 : stack.charges;
  if (stack.kind == content::Item::ember) {
    take_ember(world);
  } else if (stack.kind == content::Item::gold) {
    hero.gold += stack.count;
    hero.deeds.gold_found += stack.appraised ? 0 : stack.count;
    world.report({.item = world.face(stack), .kind = EventKind::picked_up});
  } else if (stack.kind == content::Item::oil) {
    hero.oil += oil_in_a_flask * stack.count;
    world.report({.item = world.face(stack), .kind = EventKind::picked_up});
  } else if (const auto slot = stow(hero, stack)) {
    world.report({.item = world.face(stack), .kind = EventKind::picked_up, .detail = byte(*slot)});
    record_new_artefact(world, stack);
    if (was_burning && has_room_to_wear(hero, stack)) {
      toggle_gear(world, *slot);
    }
  } else {
    return false;
  }
  hero.items_seen[content::index(stack.kind)] = true;
  world.floor().loot.erase(index);
  if (loot_taken.is_choice != 0) {
    remove_choices(world);
  }
  if (was_burning) {
    world.note_change_of_light();
  }
  return true;
}

/// Whoever is awake and sees the lantern put down comes to look.
void lure_monsters(World& world) {
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (monster.is_alive() && monster.awareness != Awareness::asleep &&
        world.senses().in_line.contains(monster.at)) {
      send_to_look(world, handle, world.player().at);
    }
  }
}

}  // namespace

void receive_ember(World& world) {
  if (!std::exchange(world.hero().has_ember, true)) {
    world.report_to_timeline({.kind = EventKind::took_ember});
  }
}

std::optional<int> stow(Hero& hero, const Stack& stack) {
  const bool piles_up = !is_gear(stack.category()) && stack.category() != Category::wand;
  std::optional<int> empty;
  for (int slot = pack_size - 1; slot >= 0; --slot) {
    Stack& held = hero.pack[slot];
    if (held.count == 0) {
      empty = slot;
    } else if (piles_up && held.kind == stack.kind && held.strength == stack.strength) {
      held.count = word(held.count + stack.count);
      return slot;
    }
  }
  if (empty) {
    hero.pack[*empty] = stack;
  }
  return empty;
}

Stack take_one(Hero& hero, int slot) {
  Stack one = hero.pack[slot];
  one.count = 1;
  one.worn = false;
  if (--hero.pack[slot].count == 0) {
    hero.pack[slot] = {};
  }
  return one;
}

void identify(Hero& hero, Stack& stack) {
  hero.identified[content::index(stack.kind)] = true;
  stack.appraised = true;
}

void record_new_artefact(World& world, const Stack& stack) {
  const auto is_its_finding = [&](const Event& event) {
    return event.kind == EventKind::found_artefact && event.item.stack.artefact == stack.artefact;
  };
  if (stack.artefact != content::Artefact::none &&
      std::ranges::none_of(world.timeline(), is_its_finding)) {
    world.report_to_timeline({.item = world.face(stack), .kind = EventKind::found_artefact});
  }
}

bool holds_item(const Hero& hero, int slot) {
  return slot >= 0 && slot < pack_size && hero.pack[slot].count > 0;
}

Refusal why_not_part_with(const Hero& hero, int slot) {
  if (!holds_item(hero, slot)) {
    return Refusal::no_such_item;
  }
  return is_stuck(hero.pack[slot]) ? Refusal::stuck : Refusal::none;
}

void lay_down(World& world, Point near, const Stack& stack, LootState state) {
  Floor& floor = world.floor();
  CellSet ground = core::reachable(floor.map.passable(), floor.arrival) - floor.map.opaque();
  if (floor.map.is_open(near) && stack.kind != content::Item::ember) {
    ground.insert(near);
  }
  CellSet reached = CellSet::of(near);
  while ((reached & ground).empty()) {
    reached = reached.grown();
  }
  // A drop is refused before the floor is full, so only what the dead leave can find it full.
  if (floor.loot.full()) {
    floor.loot.erase(0);
  }
  floor.loot.push_back({.at = (reached & ground).nth(0), .stack = stack, .state = state});
}

bool is_wanted(const Hero& hero, const Loot& loot) {
  return loot.state == LootState::seen &&
         (is_gear(loot.stack.category()) || is_gathered(hero, loot.stack.category()));
}

void gather_underfoot(World& world) {
  bool has_told_of_choice = false;
  for (int index = world.floor().loot.size() - 1; index >= 0; --index) {
    Loot& loot = world.floor().loot[index];
    if (loot.at != world.player().at || loot.state == LootState::left) {
      continue;
    }
    if (loot.stack.kind == content::Item::lost_lantern && world.party_size() == 1) {
      loot.state = LootState::left;
      world.report({.kind = EventKind::lantern_found, .detail = loot.stack.charges});
      continue;
    }
    if (loot.is_choice != 0) {
      loot.state = LootState::left;
      if (!std::exchange(has_told_of_choice, true)) {
        world.report({.kind = EventKind::found_choice});
      }
      continue;
    }
    const Category category = loot.stack.category();
    const bool is_taken = is_gathered(world.hero(), category) ||
                          (is_gear(category) && has_room_to_wear(world.hero(), loot.stack));
    if (!is_taken || !pick_up(world, index)) {
      loot.state = LootState::left;
      world.report({.item = world.face(loot.stack),
                    .kind = is_taken ? EventKind::pack_full : EventKind::passed_over});
    }
  }
}

Result take_item(World& world, int slot) {
  for (int index = world.floor().loot.size() - 1; index >= 0; --index) {
    if (world.floor().loot[index].at == world.player().at && slot-- == 0) {
      return pick_up(world, index) ? spent(ticks_per_turn) : refused(Refusal::pack_full);
    }
  }
  return refused(Refusal::nothing_here);
}

Result drop_item(World& world, int slot) {
  constexpr int places_kept_free = 4;
  constexpr int oil_for_a_lure = 30;
  if (const Refusal why = why_not_part_with(world.hero(), slot); why != Refusal::none) {
    return refused(why);
  }
  if (world.floor().loot.size() >= most_loot - places_kept_free) {
    return refused(Refusal::no_room);
  }
  Stack stack = std::exchange(world.hero().pack[slot], {});
  const bool was_worn = std::exchange(stack.worn, false);
  const bool burns_on = was_worn && stack.category() == Category::lantern &&
                        !world.player().has(Status::doused) && world.hero().oil >= oil_for_a_lure;
  world.report({.item = world.face(stack), .kind = EventKind::dropped});
  stack.charges = burns_on ? 1 : stack.charges;
  lay_down(world, world.player().at, stack, LootState::left);
  if (was_worn) {
    refresh_hero(world);
  }
  if (burns_on) {
    world.hero().oil -= oil_for_a_lure;
    world.note_change_of_light();
    lure_monsters(world);
  }
  return spent(ticks_per_turn);
}

}  // namespace gloam::rules
