#pragma once

#include "game/content/attributes/status.hpp"
#include "game/content/creatures/monster.hpp"
#include "game/core/geometry/point.hpp"
#include "game/core/time/scheduler.hpp"

namespace gloam::rules {

using content::Attribute;
using content::Status;
using core::Handle;
using core::Point;

/// A handle is an index among the floor's actors. The player is always the first.
inline constexpr Handle player_handle = 0;

enum class Awareness : std::uint8_t { asleep, wandering, hunting };

/// The player or a monster.
struct Actor {
  Point at;
  /// Where a raised weapon will land, while `poised`.
  Point aim;
  int shield = 0;
  int stamina = 0;
  int health = 0;
  /// The sum of all that is granted. refresh_attributes keeps it.
  content::Attributes attributes;
  std::array<std::uint8_t, content::count_of<Status>> status_turns{};

  content::Monster kind = content::Monster::cave_rat;
  std::uint8_t level = 0;
  Awareness awareness = Awareness::asleep;
  /// Actions left before a lost trail is given up.
  std::uint8_t memory = 0;
  /// Actions left before a special move is ready again.
  std::uint8_t cooldown = 0;
  /// Which of core::directions a wanderer follows.
  std::uint8_t heading = 0;
  bool poised = false;
  bool has_fled = false;
  bool has_called = false;
  bool has_fought = false;
  bool carries_ember = false;
  bool was_met = false;

  int operator[](Attribute attribute) const { return attributes[attribute]; }
  bool is_alive() const { return health > 0; }
  bool has(Status status) const { return status_turns[content::index(status)] > 0; }
  /// An ambusher that has not yet sprung.
  bool is_lurking() const {
    return !has_fought && about(kind).tactics.contains(content::Tactic::ambush);
  }
  /// For a monster: whether it is coming for the player.
  bool is_pursuing() const { return awareness == Awareness::hunting && !is_lurking(); }
  int speed() const { return 100 + attributes[Attribute::speed]; }
  /// Stamina and health together, as a percentage of their most.
  int vitality() const {
    return 100 * (stamina + health) /
           (attributes[Attribute::stamina] + attributes[Attribute::health]);
  }
};

Actor make_monster(content::Monster kind, int level, Point at);

}  // namespace gloam::rules
