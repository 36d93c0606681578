#pragma once

#include <optional>

#include "game/content/items/item.hpp"
#include "game/content/places/place.hpp"
#include "game/rules/state/actor.hpp"
#include "game/rules/state/map.hpp"

namespace gloam::rules {

/// One or more of an item. A count of 0 is an empty place in the pack.
struct Stack {
  content::Item kind = content::Item::gold;
  std::uint8_t quality = 0;
  std::uint8_t count = 0;
  bool worn = false;

  content::Category category() const { return about(kind).category; }
};

enum class LootState : std::uint32_t {
  unseen,
  seen,
  /// Dropped, or found with a full pack: walking over it no longer picks it up.
  left
};

struct Loot {
  Point at;
  Stack stack;
  LootState state = LootState::unseen;
};

inline constexpr int most_actors = 40;
inline constexpr int most_loot = 64;

struct Floor {
  content::Place place = content::Place::cellars;
  Map map;
  Point arrival;
  /// The stairs down, or the keeper's post.
  Point goal;
  /// The dead keep their places, so handles stay good.
  core::FixedList<Actor, most_actors> actors{Actor{}};
  core::FixedList<Loot, most_loot> loot;
  /// What the player has seen, and which of those cells were opaque when last seen.
  CellSet known;
  CellSet known_opaque;

  std::optional<Handle> actor_at(Point cell) const;
  bool is_free(Point cell) const { return map.is_open(cell) && !actor_at(cell); }
  /// The cells where a creature could be put.
  CellSet free_cells() const;
  /// The index of the topmost loot there.
  std::optional<int> loot_at(Point cell) const;

  void hash_into(core::Hasher& hasher) const;
};

}  // namespace gloam::rules
