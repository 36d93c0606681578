#pragma once

#include <array>
#include <optional>
#include <string>

#include "game/rules/knowledge/view.hpp"
#include "game/ui/options/bindings.hpp"

namespace gloam::ui {

inline constexpr int hotbar_size = 8;

/// A place on the hotbar. It names a kind, so it outlasts a stack and the order of the spells.
struct Shortcut {
  enum class Kind : std::uint16_t { none, spell, item };

  Kind kind = Kind::none;
  /// A Spell or an Item.
  std::uint16_t id = 0;
  bool operator==(const Shortcut&) const = default;
};

struct Hotbar {
  std::array<Shortcut, hotbar_size> places{};
  /// The spells that have been given a free place once, and are not given one again.
  rules::ForEach<bool, content::Spell> offered{};
};

constexpr Action hotbar_action(int place) {
  return static_cast<Action>(content::index(Action::hotbar_1) + place);
}

constexpr std::optional<int> hotbar_place(Action action) {
  const int place = content::index(action) - content::index(Action::hotbar_1);
  return place >= 0 && place < hotbar_size ? std::optional(place) : std::nullopt;
}

struct Session;

Shortcut shortcut_to_spell(const Session& session, int slot);
Shortcut shortcut_to_item(const Session& session, int slot);
/// Returns the shortcut's slot among the spells or in the pack, or nothing if it is gone.
std::optional<int> slot_of(const Session& session, Shortcut shortcut);
/// Moves the shortcut to this place, or removes it if it is there already.
void assign(Hotbar& hotbar, int place, Shortcut shortcut);
/// New spells take free places, and lost ones give theirs up.
void follow_spells(Session& session);

/// A place on the hotbar, for drawing.
struct HotbarEntry {
  /// "F1", or whatever is bound.
  std::string key;
  /// Empty for a free place.
  std::string label;
  content::Colour colour = 0;
  /// False for a spell that is recharging, and an item that has run out.
  bool ready = false;
  bool sustained = false;
  /// The mana that a spell still needs.
  int debt = 0;
  /// How many of an item are carried, or a known wand's charges.
  std::optional<int> count;
};

std::array<HotbarEntry, hotbar_size> hotbar_entries(const Session& session);

}  // namespace gloam::ui
