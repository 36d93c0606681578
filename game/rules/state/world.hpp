#pragma once

#include <memory>
#include <vector>

#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"
#include "game/rules/state/hero.hpp"
#include "game/rules/state/journal.hpp"

namespace gloam::rules {

inline constexpr int ticks_per_turn = 100;
/// The world's clock has the highest handle, so it runs after all actors due on the same tick.
inline constexpr Handle clock_handle = most_actors;
static_assert(clock_handle < core::Scheduler::capacity);

enum class Outcome : std::uint8_t { playing, won, died, quit, ended };

struct Fate {
  Outcome outcome = Outcome::playing;
  /// For a death, this is the fatal event: hit, harmed, hurt or succumbed. Unlike other events, it
  /// names a killer that the player did not see.
  Event blow;
};

/// This is derived from the rest of the state, and is not hashed.
struct Senses {
  /// Clear cells that fixtures, fires and dropped lanterns light.
  CellSet fixed_light;
  /// `fixed_light`, and the cells near the player that the lantern and creatures' lights reach.
  CellSet light;
  CellSet in_line;
  /// Where the player makes out the terrain.
  CellSet visible;
  /// Living monsters that the player sees, allies among them.
  core::FixedList<Handle, most_actors> in_view;
  /// Where a dropped lantern burns.
  std::optional<Point> lure;
  /// These say what must be worked out again.
  bool light_is_stale = true;
  bool line_is_stale = true;
};

/// A floor that the player has left. It never changes, so copies of a world share it.
struct StoredFloor {
  Site site;
  std::vector<Actor> monsters;
  core::Secret digest;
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
  core::Stream terrain_rolls;

  /// The player's actions that took time.
  int turns = 0;
  Floor floor;
  std::vector<std::shared_ptr<const StoredFloor>> stored;
  /// How fresh the player's scent is in each cell of this floor: higher is fresher, and 0 is none.
  core::Grid<std::uint16_t> scent;
  core::Scheduler scheduler;
  Hero hero;
  /// All that the player is granted, except by statuses. refresh_hero keeps it up to date.
  content::Attributes hero_attributes;
  Fate fate;
  Journal journal;
  /// The notable events, of which a game has a bounded number.
  std::vector<Event> timeline;
  Senses senses;
  /// The flashes of the last command.
  core::FixedList<Flash, 6> flashes;

  Actor& actor(Handle handle) { return floor.actors[handle]; }
  const Actor& actor(Handle handle) const { return floor.actors[handle]; }
  Actor& player() { return actor(player_handle); }
  const Actor& player() const { return actor(player_handle); }
  bool has_begun() const { return hero.furthest_stage >= 0; }
  bool is_over() const { return fate.outcome != Outcome::playing; }
  const content::Stage& stage() const { return stage_of(mode, floor.id); }
  const content::PlaceKind& place() const { return about(floor.id.place); }
  /// In the arena, the depth is the round.
  int depth() const { return mode == content::Mode::arena ? hero.deepest : stage().depth; }
  /// Returns the level of this floor's monsters and loot.
  int level() const { return mode == content::Mode::arena ? hero.deepest + 1 : stage().level; }
  /// Returns null unless the player has been there and left.
  const StoredFloor* stored_floor(FloorId id) const;

  /// Every change of terrain in play goes through this, so that light, sight and memory follow.
  void change_terrain(Point cell, Terrain terrain);

  /// Returns null if the floor is full. It reuses a dead monster's handle only when it must.
  Actor* add_monster(const Actor& monster);
  Handle handle_of(const Actor& one) const {
    return static_cast<Handle>(&one - floor.actors.begin());
  }

  /// Reports the first sight of a monster.
  void meet(Actor& monster);
  /// Names the actor as the player perceives it, and first reports the meeting if the monster is
  /// new.
  Who who(Handle handle);
  ItemFace face(const Stack& stack) const;
  /// Records the event, unless the player perceives none of its parties.
  void report(Event event);
  /// Fills in the event's parties, and then reports it.
  void report(Event event, Handle subject, std::optional<Handle> object = std::nullopt);
  /// Reports the event, and adds it to the timeline.
  void report_to_timeline(Event event);

  void hash_into(core::Hasher& hasher) const;
};

}  // namespace gloam::rules
