#include "game/rules/actions/gear.hpp"

#include "game/rules/actions/pack.hpp"
#include "game/rules/character/skills.hpp"

namespace gloam::rules {
namespace {

using content::Slot;

bool share_a_hand(const Stack& one, const Stack& other) {
  return one.slot() == Slot::main_hand && about(one.kind).two_handed &&
         other.slot() == Slot::off_hand;
}

/// Returns the places in the pack of what must come off first.
core::FixedList<int, 3> in_the_way_of(const Hero& hero, const Stack& stack) {
  core::FixedList<int, 3> slots;
  for (int slot = 0; slot < pack_size; ++slot) {
    const Stack& other = hero.pack[slot];
    if (other.worn && (other.slot() == stack.slot() || share_a_hand(stack, other) ||
                       share_a_hand(other, stack))) {
      slots.push_back(slot);
    }
  }
  if (stack.slot() == Slot::ring && !slots.empty()) {
    // One ring stays on: a cursed one, or else the dearer.
    const Stack& first = hero.pack[slots[0]];
    const Stack& last = hero.pack[slots[slots.size() - 1]];
    const bool keeps_first =
        is_stuck(first) || (!is_stuck(last) && worth_of(first) >= worth_of(last));
    slots.erase(keeps_first ? 0 : slots.size() - 1);
  }
  return slots;
}

int ticks_to_change(const Stack& stack) {
  return (stack.slot() == Slot::body ? 3 : 1) * ticks_per_turn;
}

}  // namespace

const Stack* worn_in(const Hero& hero, Slot slot) {
  for (const Stack& stack : hero.pack) {
    if (stack.worn && stack.slot() == slot) {
      return &stack;
    }
  }
  return nullptr;
}

bool has_room_to_wear(const Hero& hero, const Stack& stack) {
  return in_the_way_of(hero, stack).empty();
}

Result toggle_gear(World& world, int slot) {
  Hero& hero = world.hero();
  Stack& stack = hero.pack[slot];
  const auto needs = about(stack.kind).needs;
  if (!stack.worn && needs && world.player()[*needs] <= 0) {
    return refused(Refusal::untrained);
  }
  const auto coming_off = stack.worn ? core::FixedList<int, 3>{slot} : in_the_way_of(hero, stack);
  for (const int other : coming_off) {
    if (is_stuck(hero.pack[other])) {
      return refused(Refusal::stuck);
    }
  }
  const bool is_going_on = !stack.worn;
  for (const int other : coming_off) {
    hero.pack[other].worn = false;
    world.report({.item = world.face(hero.pack[other]), .kind = EventKind::took_off});
  }
  if (is_going_on) {
    stack.worn = true;
    identify(hero, stack);
    hero.items_used[content::index(stack.kind)] = true;
    world.report({.item = world.face(stack), .kind = EventKind::wore});
    if (is_stuck(stack)) {
      world.report({.item = world.face(stack), .kind = EventKind::cursed});
    }
  }
  refresh_hero(world);
  return spent(ticks_to_change(stack));
}

}  // namespace gloam::rules
