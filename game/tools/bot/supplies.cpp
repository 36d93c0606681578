#include "game/tools/bot/supplies.hpp"

namespace gloam::tools {
namespace {

using content::Category;
using content::Deed;

template <typename Matches>
Choice use_first(const View& view, const Memory& memory, Matches matches) {
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    const Command use{.verb = Verb::use, .target = view.self().at, .slot = slot};
    if (view.holds(slot) && matches(view.pack(slot)) && memory.allows(use)) {
      return use;
    }
  }
  return std::nullopt;
}

template <typename Matches>
bool carries(const View& view, Matches matches) {
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (view.holds(slot) && matches(view.pack(slot))) {
      return true;
    }
  }
  return false;
}

bool would_improve(Deed deed, const rules::ItemFace& item) {
  const content::Stack& stack = item.stack;
  const bool can_be_better = stack.worn && stack.quality < content::best_quality;
  switch (deed) {
    case Deed::identify:
      return !item.known;
    case Deed::uncurse:
      return stack.worn && stack.curse != content::Curse::none;
    case Deed::improve_weapon:
      return can_be_better && item.category == Category::weapon;
    case Deed::improve_armour:
      return can_be_better && item.category == Category::armour;
    case Deed::enchant:
      return stack.worn && item.category != Category::jewellery &&
             stack.enchantment == content::Enchantment::none &&
             stack.artefact == content::Artefact::none;
    default:
      return item.category == Category::wand;
  }
}

bool does_lasting_good(const View& view, const rules::ItemFace& item) {
  if (!item.known || about(item.stack.kind).use.effects.empty()) {
    return false;
  }
  const Deed deed = about(item.stack.kind).use.effects[0].deed;
  if (deed >= Deed::identify && deed <= Deed::refill_wands) {
    return carries(view, [&](const rules::ItemFace& other) { return would_improve(deed, other); });
  }
  return deed == Deed::teach || deed == Deed::enlighten;
}

}  // namespace

std::optional<int> amount_of(const content::Working& working, Deed deed) {
  for (const content::Effect& effect : working.effects) {
    if (effect.deed == deed) {
      return effect.amount;
    }
  }
  return std::nullopt;
}

Choice tend_wounds(const View& view, const Memory& memory) {
  const rules::Actor& self = view.self();
  constexpr int oil_to_keep = 60;
  const int percent = 100 * self.health / self[Attribute::health];
  for (int slot = 0; percent < 60 && !self.has(Status::silenced) && slot < view.spell_count();
       ++slot) {
    const rules::SpellView spell = view.spell(slot);
    const Command cast{.verb = Verb::cast, .target = self.at, .slot = slot};
    if (amount_of(spell.working, Deed::heal) && memory.allows(cast) &&
        view.oil() > about(spell.spell).oil + oil_to_keep) {
      if (spell.debt == 0) {
        return cast;
      }
      // A healing spell is worth waiting for, unless there is no time.
      if (!view.is_hunted() && !view.has_ember()) {
        return std::nullopt;
      }
    }
  }
  return percent < 45 ? use_for(view, memory, Deed::heal) : std::nullopt;
}

Choice use_lasting_good(const View& view, const Memory& memory) {
  return use_first(view, memory,
                   [&](const rules::ItemFace& item) { return does_lasting_good(view, item); });
}

Choice try_unknown(const View& view, const Memory& memory) {
  return use_first(view, memory, [](const rules::ItemFace& item) {
    return !item.known && (item.category == Category::potion || item.category == Category::scroll);
  });
}

Choice use_for(const View& view, const Memory& memory, Deed deed) {
  return use_first(view, memory, [&](const rules::ItemFace& item) {
    const content::Working& use = about(item.stack.kind).use;
    return item.known && !is_aimed(use.shape) && amount_of(use, deed).has_value();
  });
}

}  // namespace gloam::tools
