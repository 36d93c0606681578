#pragma once

#include <vector>

#include "game/content/creatures/background.hpp"
#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"
#include "game/rules/state/journal.hpp"

namespace gloam::rules {

inline constexpr int pack_size = 20;
inline constexpr int ticks_per_turn = 100;
/// The world's clock has the highest handle, so it strikes after all who are due with it.
inline constexpr Handle clock_handle = most_actors;
static_assert(clock_handle < core::Scheduler::capacity);

/// What the player has that monsters do not.
struct Hero {
  content::Background background = content::Background::watchman;
  bool veiled = false;
  int gold = 0;
  int deepest = 0;
  int monsters_met = 0;
  /// The levels of all that was slain, added up.
  int levels_slain = 0;
  std::array<Stack, pack_size> pack{};
  std::array<std::uint16_t, content::count_of<content::Monster>> kills{};
  std::array<bool, content::count_of<content::Item>> identified{};
  std::array<std::uint8_t, content::count_of<content::Item>> looks{};
};

enum class Outcome : std::uint8_t { playing, won, died, quit, ended };

struct Fate {
  Outcome outcome = Outcome::playing;
  /// The fatal event, for a death. Here alone an unseen killer is named.
  Event blow;
};

/// Follows from the rest of the state, and is not hashed.
struct Senses {
  /// Clear cells that fixtures light.
  CellSet fixed_light;
  CellSet in_line;
  /// What light shows, with a lantern of this radius.
  CellSet visible_terrain;
  int lantern_radius = 0;
  /// That, and the cells of monsters that show in the dark.
  CellSet visible;
  /// Living monsters that the player sees.
  core::FixedList<Handle, most_actors> in_view;
};

/// The whole state of the rules: one copyable value.
struct World {
  World(content::Mode game_mode, const core::Secret& world_secret,
        const core::Secret& action_secret);

  content::Mode mode;
  core::Secret world_key;
  core::Stream combat_rolls;
  core::Stream mind_rolls;
  core::Stream magic_rolls;

  /// The player's actions that took time.
  int turns = 0;
  /// From 1. It is 0 until the game begins.
  int depth = 0;
  Floor floor;
  /// The floors that the player has left, by depth, each with its digest.
  struct StoredFloor {
    Floor floor;
    core::Secret digest;
  };
  std::vector<StoredFloor> stored;
  core::Scheduler scheduler;
  Hero hero;
  Fate fate;
  Journal journal;
  /// The notable events, of which a game has a bounded number.
  std::vector<Event> timeline;
  Senses senses;

  Actor& actor(Handle handle) { return floor.actors[handle]; }
  const Actor& actor(Handle handle) const { return floor.actors[handle]; }
  Actor& player() { return actor(player_handle); }
  const Actor& player() const { return actor(player_handle); }
  bool is_over() const { return fate.outcome != Outcome::playing; }

  /// Reports the first sight of a monster.
  void meet(Actor& monster);
  /// As the player perceives it. A monster is met before any event names it.
  Who who(Handle handle);
  ItemFace face(const Stack& stack) const;
  /// Records the event, unless the player perceives none of its parties.
  void report(Event event);
  /// Reports it, and adds it to the timeline.
  void commemorate(Event event);

  void hash_into(core::Hasher& hasher) const;
};

}  // namespace gloam::rules
