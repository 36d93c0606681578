#include <algorithm>

#include "game/rules/actions/pack.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Category;
using content::Deed;

bool would_change(const World& world, Deed deed, const Stack& stack) {
  const Category category = stack.category();
  const bool can_improve = stack.worn && stack.quality < content::best_quality;
  switch (deed) {
    case Deed::identify:
      return !world.face(stack).known || world.face(stack).runed;
    case Deed::uncurse:
      return stack.worn && stack.curse != content::Curse::none;
    case Deed::improve_weapon:
      return can_improve && (category == Category::weapon || category == Category::launcher);
    case Deed::improve_armour:
      return can_improve && (category == Category::armour || category == Category::shield);
    case Deed::enchant:
      return stack.worn && stack.enchantment == content::Enchantment::none &&
             stack.artefact == content::Artefact::none && category != Category::jewellery;
    default:
      return category == Category::wand;
  }
}

bool is_about_the_pack(Deed deed) { return deed >= Deed::identify && deed <= Deed::refill_wands; }

void change(World& world, const content::Effect& effect, Stack& stack) {
  EventKind kind = EventKind::improved;
  if (effect.deed == Deed::identify) {
    identify(world.hero(), stack);
    kind = EventKind::learned;
  } else if (effect.deed == Deed::uncurse) {
    stack.curse = content::Curse::none;
    kind = EventKind::uncursed;
  } else if (effect.deed == Deed::enchant) {
    stack.enchantment = pick_enchantment(world.magic_rolls, stack, world.level());
  } else if (effect.deed == Deed::refill_wands) {
    stack.charges = byte(std::min(stack.charges + effect.amount, 30));
  } else {
    ++stack.quality;
  }
  world.report({.item = world.face(stack), .kind = kind});
}

/// An effect that changes one piece picks the most important: the weapon, or the body armour.
void change_pack(World& world, const content::Effect& effect) {
  const bool takes_one = effect.deed >= Deed::improve_weapon && effect.deed <= Deed::enchant;
  const auto rank = [](const Stack& stack) {
    return stack.slot() == content::Slot::body ? 1 : 2 * content::index(stack.slot());
  };
  Stack* chosen = nullptr;
  for (Stack& stack : world.hero().pack) {
    if (stack.count == 0 || !would_change(world, effect.deed, stack)) {
      continue;
    }
    chosen = chosen == nullptr || rank(stack) < rank(*chosen) ? &stack : chosen;
    if (!takes_one) {
      change(world, effect, stack);
    }
  }
  if (chosen == nullptr) {
    world.report({.kind = EventKind::nothing_happened});
  } else if (takes_one) {
    change(world, effect, *chosen);
  }
  refresh_hero(world);
}

}  // namespace

bool would_be_wasted(const World& world, const content::Working& working) {
  return std::ranges::all_of(working.effects, [&](const content::Effect& effect) {
    return is_about_the_pack(effect.deed) &&
           std::ranges::none_of(world.hero().pack, [&](const Stack& stack) {
             return stack.count > 0 && would_change(world, effect.deed, stack);
           });
  });
}

void work_on_hero(World& world, const content::Effect& effect, const Casting& casting) {
  switch (effect.deed) {
    case Deed::map_floor:
      remember(world, (world.floor().map.passable() | world.floor().map.gaps()).grown(), false);
      return world.report({.kind = EventKind::floor_mapped});
    case Deed::swap_skills:
      for (int count = 0; count < effect.amount; ++count) {
        swap_a_skill(world);
      }
      return;
    case Deed::change_people:
      return change_people(world);
    case Deed::teach:
      return teach(world, casting.language, effect.amount);
    case Deed::feed:
      world.hero().food = std::max(world.hero().food, 0) + effect.amount;
      end_status(world, world.seat(), Status::starving);
      return;
    case Deed::enlighten:
      return earn_points(world, effect.amount, Merit::potion);
    default:
      return change_pack(world, effect);
  }
}

}  // namespace gloam::rules
