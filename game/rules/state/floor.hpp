#pragma once

#include <optional>

#include "game/content/items/stack.hpp"
#include "game/content/places/mode.hpp"
#include "game/content/places/place.hpp"
#include "game/content/story/story_id.hpp"
#include "game/rules/state/actor.hpp"
#include "game/rules/state/map.hpp"

namespace gloam::rules {

using content::FloorId;
using content::Stack;

enum class LootState : std::uint32_t {
  unseen,
  seen,
  /// Dropped, or passed over: walking over it no longer picks it up.
  left
};

struct Loot {
  Point at;
  Stack stack;
  LootState state = LootState::unseen;
  /// Not 0 for one of a vault's three gifts, of which only one can be taken.
  std::uint32_t is_choice = 0;

  /// A lantern that was put down lit has a charge. The charges of a lost one say whose it is.
  bool is_burning() const {
    return stack.kind == content::Item::lost_lantern ||
           (stack.charges > 0 && stack.category() == content::Category::lantern);
  }
};

enum class Way : std::uint16_t {
  /// The way the player came. Its `to` is set on arrival, so a floor does not depend on the route.
  back,
  onward,
  /// A portal leads to a side delve, or across to the tier's other branch.
  portal
};

struct Exit {
  Point at;
  FloorId to;
  Way way = Way::onward;
};

/// A person, whose cell is Terrain::resident.
struct Resident {
  Point at;
  content::Person person{};
  std::uint8_t lines_said = 0;
  std::uint16_t times_met = 0;
};

enum class Service : std::uint8_t { item, healing, uncursing, identifying };

struct Ware {
  /// For a service, only the count is used. It is how many more times the service is offered.
  Stack stack;
  /// The price of one, before any discount.
  std::uint16_t price = 0;
  content::Person seller{};
  Service service = Service::item;
};

/// Its cell is Terrain::inscription.
struct Inscription {
  Point at;
  content::Phrase phrase{};
  bool was_read = false;
  std::uint16_t unused = 0;
};

/// A patch of another branch. `cells` is empty if the floor has no zone.
struct Zone {
  CellSet cells;
  /// It shrinks towards this cell, which holds its portal if it has one.
  Point heart;
  content::Place of = content::Place::cellars;
};

/// What the player senses of a new floor.
enum class Feeling : std::uint8_t {
  none,
  calm,
  perilous,
  vault,
  great_vault,
  unique,
  portal,
  altar
};

inline constexpr int most_actors = 64;
inline constexpr int most_loot = 96;

/// All of a floor but its creatures.
struct Site {
  FloorId id;
  Map map;
  Point arrival;
  core::FixedList<Exit, 5> exits;
  core::FixedList<Loot, most_loot> loot;
  core::FixedList<Resident, 14> residents;
  core::FixedList<Ware, 48> wares;
  core::FixedList<Inscription, 16> inscriptions;
  /// The cells of its vaults, walls included.
  CellSet vaults;
  Zone zone;
  core::FixedList<Feeling, 3> feelings;

  // The members from here on change only in play. `surge` is the cells that a broken dam's water,
  // or the collapse of the way back, has reached.
  CellSet surge;
  /// Turns for which a flood goes on spreading.
  int flood_turns = 0;
  /// Where rock will land at the next turn of the clock.
  CellSet falling;
  /// Turns of the clock that the player has spent here.
  int turns_spent = 0;
  bool vault_was_entered = false;
  /// Braziers that the player has lit before, and that earn nothing again.
  CellSet once_lit;

  /// What the player has seen, as it was when last seen. Unknown cells are wall.
  Map remembered;
  CellSet known;
  /// The cells for which `remembered` is up to date.
  CellSet current;

  /// Returns the index of the topmost loot there.
  std::optional<int> loot_at(Point cell) const;
  const Exit* exit_at(Point cell) const;
  const Resident* resident_at(Point cell) const;
  void hash_into(core::Hasher& hasher) const;
};

struct Floor : Site {
  /// A dead actor keeps its slot until a new one needs it, so that handles stay valid.
  core::FixedList<Actor, most_actors> actors{Actor{}};

  std::optional<Handle> actor_at(Point cell) const;
  bool is_free(Point cell) const { return map.is_open(cell) && !actor_at(cell); }
  /// The cells where a creature could be put: open, empty and no hazard.
  CellSet free_cells() const;

  void hash_into(core::Hasher& hasher) const;
};

}  // namespace gloam::rules
