#include "game/ui/input/hotbar.hpp"

#include <algorithm>

#include "game/ui/input/session.hpp"
#include "game/ui/words/item_names.hpp"

namespace gloam::ui {
namespace {

HotbarEntry spell_entry(const Session& session, Shortcut shortcut) {
  const content::SpellKind& kind = about(static_cast<content::Spell>(shortcut.id));
  HotbarEntry entry{.label = std::string(kind.name), .colour = about(kind.school).colour};
  if (const auto slot = slot_of(session, shortcut)) {
    const rules::SpellView spell = session.view().spell(*slot);
    entry.ready = spell.debt == 0;
    entry.sustained = spell.sustained;
    entry.debt = spell.debt;
  }
  return entry;
}

HotbarEntry item_entry(const Session& session, Shortcut shortcut) {
  const auto kind = static_cast<content::Item>(shortcut.id);
  const rules::ItemFace face = session.world.face({.kind = kind, .count = 1});
  const bool by_charges = face.known && face.category == content::Category::wand;
  int count = 0;
  for (const content::Stack& stack : session.world.hero().pack) {
    if (stack.count > 0 && stack.kind == kind) {
      count += by_charges ? stack.charges : stack.count;
    }
  }
  std::string label = face.known ? std::string(about(kind).name) : item_name(face);
  // There is room for little, and "healing" says more than "potion of".
  if (const std::size_t of = label.find(" of "); of != std::string::npos) {
    label.erase(0, of + 4);
  }
  return {
      .label = label, .colour = about(face.category).colour, .ready = count > 0, .count = count};
}

}  // namespace

Shortcut shortcut_to_spell(const Session& session, int slot) {
  return {Shortcut::Kind::spell, rules::word(session.world.hero().spells[slot].spell)};
}

Shortcut shortcut_to_item(const Session& session, int slot) {
  return {Shortcut::Kind::item, rules::word(session.world.hero().pack[slot].kind)};
}

std::optional<int> slot_of(const Session& session, Shortcut shortcut) {
  const rules::View view = session.view();
  if (shortcut.kind == Shortcut::Kind::spell) {
    for (int slot = 0; slot < view.spell_count(); ++slot) {
      if (shortcut_to_spell(session, slot) == shortcut) {
        return slot;
      }
    }
    return std::nullopt;
  }
  std::optional<int> spent_wand;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (view.holds(slot) && shortcut_to_item(session, slot) == shortcut) {
      const rules::ItemFace face = view.pack(slot);
      if (!face.known || face.category != content::Category::wand || face.stack.charges > 0) {
        return slot;
      }
      spent_wand = slot;
    }
  }
  return spent_wand;
}

void assign(Hotbar& hotbar, int place, Shortcut shortcut) {
  const bool was_there = hotbar.places[place] == shortcut;
  std::ranges::replace(hotbar.places, shortcut, Shortcut{});
  if (!was_there) {
    hotbar.places[place] = shortcut;
  }
}

void follow_spells(Session& session) {
  Hotbar& hotbar = session.hotbar;
  for (Shortcut& shortcut : hotbar.places) {
    if (shortcut.kind == Shortcut::Kind::spell && !slot_of(session, shortcut)) {
      hotbar.offered[shortcut.id] = false;
      shortcut = {};
    }
  }
  for (int slot = 0; slot < session.view().spell_count(); ++slot) {
    const Shortcut spell = shortcut_to_spell(session, slot);
    if (!hotbar.offered[spell.id]) {
      hotbar.offered[spell.id] = true;
      auto* vacant = std::ranges::find(hotbar.places, Shortcut{});
      if (vacant != hotbar.places.end()) {
        *vacant = spell;
      }
    }
  }
}

std::array<HotbarEntry, hotbar_size> hotbar_entries(const Session& session) {
  std::array<HotbarEntry, hotbar_size> entries;
  for (int place = 0; place < hotbar_size; ++place) {
    const Shortcut shortcut = session.hotbar.places[place];
    if (shortcut.kind != Shortcut::Kind::none) {
      entries[place] = shortcut.kind == Shortcut::Kind::spell ? spell_entry(session, shortcut)
                                                              : item_entry(session, shortcut);
    }
    entries[place].key = session.options.bindings.key_name(hotbar_action(place));
  }
  return entries;
}

}  // namespace gloam::ui
