#include "game/rules/actions/pack.hpp"

#include "game/rules/actions/effects.hpp"
#include "game/rules/combat/statuses.hpp"

namespace gloam::rules {
namespace {

Event item_event(const World& world, EventKind kind, const Stack& stack, int slot = 0) {
  return {.item = world.face(stack),
          .amount = stack.count,
          .kind = kind,
          .detail = static_cast<std::uint8_t>(slot)};
}

bool pick_up(World& world, int index) {
  const Stack stack = world.floor.loot[index].stack;
  if (stack.kind == content::Item::ember) {
    world.commemorate({.kind = EventKind::took_ember});
    world.fate.outcome = Outcome::won;
  } else if (stack.kind == content::Item::gold) {
    world.hero.gold += stack.count;
    world.report(item_event(world, EventKind::picked_up, stack));
  } else if (const auto slot = stow(world.hero, stack)) {
    world.report(item_event(world, EventKind::picked_up, stack, *slot));
  } else {
    return false;
  }
  world.floor.loot.erase(index);
  return true;
}

bool holds_item(const World& world, int slot) {
  return slot >= 0 && slot < pack_size && world.hero.pack[slot].count > 0;
}

Result toggle_gear(World& world, Stack& stack) {
  const bool putting_on = !stack.worn;
  if (Stack* old = worn_item(world.hero, stack.category())) {
    old->worn = false;
  }
  stack.worn = putting_on;
  refresh_attributes(world, player_handle);
  world.report(item_event(world, putting_on ? EventKind::wore : EventKind::took_off, stack));
  return spent(ticks_per_turn);
}

Result consume(World& world, Stack& stack) {
  const content::Use& use = about(stack.kind).use;
  bool& identified = world.hero.identified[content::index(stack.kind)];
  // Refusing an unknown item would tell what it is for free.
  if (identified && would_be_wasted(world, use)) {
    return refused(Refusal::nothing_to_improve);
  }
  const Stack one{.kind = stack.kind, .count = 1};
  stack =
      stack.count > 1 ? Stack{.kind = one.kind, .count = std::uint8_t(stack.count - 1)} : Stack{};
  world.report(item_event(world, EventKind::used, one));
  if (!identified) {
    identified = true;
    world.report(item_event(world, EventKind::learned, one));
  }
  apply_effect(world, use);
  return spent(ticks_per_turn);
}

}  // namespace

std::optional<int> stow(Hero& hero, const Stack& stack) {
  std::optional<int> empty;
  for (int slot = pack_size - 1; slot >= 0; --slot) {
    Stack& held = hero.pack[slot];
    if (held.count == 0) {
      empty = slot;
    } else if (held.kind == stack.kind && is_consumable(stack.category())) {
      held.count += stack.count;
      return slot;
    }
  }
  if (empty) {
    hero.pack[*empty] = stack;
  }
  return empty;
}

Stack* worn_item(Hero& hero, content::Category category) {
  for (Stack& stack : hero.pack) {
    if (stack.worn && stack.category() == category) {
      return &stack;
    }
  }
  return nullptr;
}

void gather_underfoot(World& world) {
  for (int index = world.floor.loot.size() - 1; index >= 0; --index) {
    Loot& loot = world.floor.loot[index];
    if (loot.at == world.player().at && loot.state != LootState::left && !pick_up(world, index)) {
      loot.state = LootState::left;
      world.report(item_event(world, EventKind::pack_full, loot.stack));
    }
  }
}

Result take_item(World& world) {
  const auto index = world.floor.loot_at(world.player().at);
  if (!index) {
    return refused(Refusal::nothing_here);
  }
  return pick_up(world, *index) ? spent(ticks_per_turn) : refused(Refusal::pack_full);
}

Result drop_item(World& world, int slot) {
  if (!holds_item(world, slot)) {
    return refused(Refusal::no_such_item);
  }
  // The last place is kept for the ember.
  if (world.floor.loot.size() >= most_loot - 1) {
    return refused(Refusal::no_room);
  }
  Stack stack = world.hero.pack[slot];
  stack.worn = false;
  world.hero.pack[slot] = {};
  world.floor.loot.push_back({.at = world.player().at, .stack = stack, .state = LootState::left});
  refresh_attributes(world, player_handle);
  world.report(item_event(world, EventKind::dropped, stack));
  return spent(ticks_per_turn);
}

Result use_item(World& world, int slot) {
  if (!holds_item(world, slot)) {
    return refused(Refusal::no_such_item);
  }
  Stack& stack = world.hero.pack[slot];
  return is_gear(stack.category()) ? toggle_gear(world, stack) : consume(world, stack);
}

}  // namespace gloam::rules
