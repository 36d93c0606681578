#include "game/tools/bot/gear.hpp"

#include <algorithm>

#include "game/tools/bot/routes.hpp"

namespace gloam::tools {
namespace {

using content::Slot;
using content::Stack;

/// A smaller gain is not worth the trouble, and could make the bot swap two things for ever.
constexpr int least_gain_to_wear = 6;

bool is_cursed(const Stack& stack) { return stack.curse != content::Curse::none; }

bool needs_hand_of(const Stack& weapon, const Stack& other) {
  return about(weapon.kind).two_handed && other.slot() == Slot::off_hand;
}

/// What would come off. Of two rings, a cursed one stays, or else the dearer.
core::FixedList<Stack, 3> displaced_by(const View& view, const Stack& stack) {
  core::FixedList<Stack, 3> displaced;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    const Stack other = view.holds(slot) ? view.pack(slot).stack : Stack{};
    if (other.worn && (other.slot() == stack.slot() || needs_hand_of(stack, other) ||
                       needs_hand_of(other, stack))) {
      displaced.push_back(other);
    }
  }
  if (stack.slot() == Slot::ring && !displaced.empty()) {
    const int last = displaced.size() - 1;
    const bool keeps_first =
        is_cursed(displaced[0]) ||
        (!is_cursed(displaced[last]) && worth_of(displaced[0]) >= worth_of(displaced[last]));
    displaced.erase(keeps_first ? 0 : last);
  }
  return displaced;
}

int signature_of(const View& view) {
  int signature = view.floor().loot().size();
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (view.holds(slot)) {
      const rules::ItemFace item = view.pack(slot);
      signature += (slot + 1) * (item.stack.worn ? 7919 : 101) + content::index(item.stack.curse);
    }
  }
  return signature;
}

Choice drop_something(const View& view, const Memory& memory) {
  constexpr int crowded = rules::pack_size - 4;
  int held = 0;
  Choice cheapest;
  int least_worth = 0;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    const rules::ItemFace item = view.pack(slot);
    const Command drop{.verb = Verb::drop, .slot = slot};
    held += view.holds(slot) ? 1 : 0;
    if (!view.holds(slot) || item.stack.worn || !item.known || !memory.allows(drop)) {
      continue;
    }
    if (is_gear(item.category) ||
        (item.category == content::Category::wand && item.stack.charges == 0)) {
      return drop;
    }
    const int worth = worth_of(item.stack) * item.stack.count;
    if (item.category != content::Category::food && (!cheapest || worth < least_worth)) {
      cheapest = drop;
      least_worth = worth;
    }
  }
  return held > crowded ? cheapest : std::nullopt;
}

Choice fetch_something(const View& view, const StrengthModel& scales, const Memory& memory) {
  const auto loot = view.floor().loot();
  CellSet better;
  int place_in_pile = 0;
  for (int index = loot.size() - 1; index >= 0; --index) {
    const bool is_underfoot = loot[index].at == view.self().at;
    const Command take{.verb = Verb::take, .slot = place_in_pile};
    place_in_pile += is_underfoot ? 1 : 0;
    if (memory.allows(take) &&
        gain_from_wearing(view, scales, loot[index].item) > 2 * least_gain_to_wear) {
      if (is_underfoot) {
        return take;
      }
      better.insert(loot[index].at);
    }
  }
  return step_towards(view, better);
}

}  // namespace

int gain_from_wearing(const View& view, const StrengthModel& scales, const rules::ItemFace& item) {
  // A rune is more often an enchantment than a curse.
  constexpr int hope_of_a_rune = 15;
  if (!is_gear(item.category) || item.stack.worn) {
    return 0;
  }
  if (const auto needs = about(item.stack.kind).needs; needs && view.self()[*needs] <= 0) {
    return 0;
  }
  content::Attributes change = attributes_of(item.stack);
  for (const Stack& old : displaced_by(view, item.stack)) {
    if (is_cursed(old)) {
      return 0;
    }
    const content::Attributes lost = attributes_of(old);
    for (const Attribute attribute : content::all<Attribute>) {
      change.add(attribute, -lost[attribute]);
    }
  }
  return scales.gain_from(change) + (item.runed ? hope_of_a_rune : 0);
}

Choice wear_something(const View& view, const Build& build) {
  const StrengthModel scales(view, build);
  Choice best;
  int best_gain = least_gain_to_wear;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    const int gain = view.holds(slot) ? gain_from_wearing(view, scales, view.pack(slot)) : 0;
    if (gain > best_gain) {
      best_gain = gain;
      best = Command{.verb = Verb::use, .target = view.self().at, .slot = slot};
    }
  }
  return best;
}

Choice manage_gear(const View& view, const Build& build, Memory& memory) {
  const int signature = signature_of(view);
  if (signature == memory.gear_signature) {
    return std::nullopt;
  }
  if (const Choice wear = wear_something(view, build); wear && memory.allows(*wear)) {
    return wear;
  }
  if (const Choice drop = drop_something(view, memory)) {
    return drop;
  }
  const Choice fetch = fetch_something(view, StrengthModel(view, build), memory);
  memory.gear_signature = fetch ? -1 : signature;
  return fetch;
}

}  // namespace gloam::tools
