#pragma once

#include <optional>
#include <vector>

#include "game/rules/state/floor.hpp"
#include "game/rules/state/hero.hpp"
#include "game/rules/state/journal.hpp"

namespace gloam::rules {

inline constexpr int ticks_per_turn = 100;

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

/// A member's body while it is on no floor, with what was left of its waits.
struct Traveller {
  Actor actor;
  int action_delay = 0;
  int clock_delay = ticks_per_turn - 1;
};

/// All that belongs to one member of the party, but for the actor that stands on a floor.
struct Character {
  bool has_begun() const { return hero.furthest_stage >= 0; }
  void hash_into(core::Hasher& hasher) const;

  /// An index among the world's floors in play.
  int floor = 0;
  /// The actions that took time.
  int turns = 0;
  /// The turns of the member's clock: in all, and as this floor counts them.
  int clock_turns = 0;
  int floor_turns = 0;

  Hero hero;
  /// All that the member is granted, except by statuses. refresh_hero keeps it up to date.
  content::Attributes attributes;
  Fate fate;
  /// This is set while the member has stepped out of the game.
  std::optional<Traveller> absent;
  /// The fallen members whose lanterns this one carries.
  Seats lanterns_borne;
  int times_brought_back = 0;
  /// The arena's rounds that the party won without this member.
  int rounds_missed = 0;
  /// Whoever has changed places with this member since their last action.
  Seats displaced_by;

  /// How fresh the member's scent is in each cell of their floor: higher is fresher, and 0 is none.
  core::Grid<std::uint16_t> scent;
  Journal journal;
  /// The notable events, of which a game has a bounded number.
  std::vector<Event> timeline;

  // These follow from the rest, and are not hashed.
  Senses senses;
  /// The flashes of the last command.
  core::FixedList<Flash, 6> flashes;
  /// The other members who share this one's clock.
  Seats company;
  /// This is kept only in a party.
  bool is_in_danger = false;
};

}  // namespace gloam::rules
