#pragma once

#include <bit>

#include "game/content/attributes/status.hpp"
#include "game/content/creatures/monster.hpp"
#include "game/core/geometry/point.hpp"
#include "game/core/time/scheduler.hpp"

namespace gloam::rules {

using content::Attribute;
using content::Status;
using core::Handle;
using core::Point;

/// A lone player is a party of one. A member's seat is their handle, which is an index among the
/// actors of any floor.
inline constexpr int most_members = 4;

/// A set of the party's members.
struct Seats {
  static constexpr Seats of(int seat) { return {static_cast<std::uint8_t>(1U << seat)}; }

  bool contains(int seat) const { return ((bits >> seat) & 1U) != 0; }
  bool empty() const { return bits == 0; }
  int size() const { return std::popcount(bits); }
  bool has_several() const { return (bits & (bits - 1)) != 0; }
  /// The set must not be empty.
  int first() const { return std::countr_zero(bits); }

  Seats operator|(Seats other) const { return {static_cast<std::uint8_t>(bits | other.bits)}; }
  Seats operator&(Seats other) const { return {static_cast<std::uint8_t>(bits & other.bits)}; }
  Seats operator-(Seats other) const { return {static_cast<std::uint8_t>(bits & ~other.bits)}; }
  Seats& operator|=(Seats other) { return *this = *this | other; }
  bool operator==(const Seats&) const = default;

  template <typename Visit>
  void for_each(Visit visit) const {
    for (Seats left = *this; !left.empty(); left = left - of(left.first())) {
      visit(left.first());
    }
  }

  std::uint8_t bits = 0;
};

enum class Awareness : std::uint8_t {
  asleep,
  wandering,
  /// On its way to look into a noise or a light. It has not noticed the player.
  searching,
  hunting
};

enum class Side : std::uint8_t { dungeon, player };

/// The attack that a monster has prepared, and will release at `aim` with its next action.
enum class PreparedAttack : std::uint8_t { none, weapon, spell };

/// The player or a monster.
struct Actor {
  Point at;
  Point aim;
  /// Where it heard something, or last saw its enemy.
  Point goal;
  /// Where it began.
  Point post;
  int shield = 0;
  int stamina = 0;
  int health = 0;
  int stolen_gold = 0;
  /// The sum of all that is granted. refresh_attributes keeps it up to date.
  content::Attributes attributes;
  std::array<std::uint8_t, content::count_of<Status>> status_turns{};

  content::Monster kind = content::Monster::cave_rat;
  std::uint8_t level = 0;
  content::Rank rank = content::Rank::common;
  Side side = Side::dungeon;
  Awareness awareness = Awareness::asleep;
  /// Actions left before a lost trail or a search is given up.
  std::uint8_t memory = 0;
  /// Actions left before a special move is ready again.
  std::uint8_t cooldown = 0;
  /// Actions that it has spent waiting for a better moment.
  std::uint8_t waited = 0;
  /// Which of core::directions a wanderer follows.
  std::uint8_t heading = 0;
  /// Which of its spells is next.
  std::uint8_t next_spell = 0;
  /// Turns until a summoned monster vanishes or a charmed one turns hostile. 0 means never.
  std::uint8_t lease = 0;
  PreparedAttack poise = PreparedAttack::none;
  /// It has already used its one reaction to being hurt.
  bool has_reacted = false;
  bool has_called = false;
  bool has_fought = false;
  bool has_hunted = false;
  bool carries_ember = false;
  Seats met_by;
  /// It was summoned or split off. Killing it earns nothing, so that it cannot be farmed.
  bool is_conjured = false;
  /// It came with the floor's zone, which shrinks when it dies.
  bool is_of_zone = false;
  /// Its last action was a step.
  bool has_moved = false;
  bool has_statuses = false;
  /// The player has been within a few steps of it.
  bool was_neared = false;
  /// The player has spoken to it, and it will not listen again.
  bool was_addressed = false;
  /// While it hunts, the members who have been in its fight. For an ally, the member whom it
  /// serves.
  Seats engaged;
  std::uint8_t unused = 0;

  int operator[](Attribute attribute) const { return attributes[attribute]; }
  bool is_alive() const { return health > 0; }
  bool has(Status status) const { return status_turns[content::index(status)] > 0; }
  bool has(content::Tactic tactic) const {
    return level > 0 && about(kind).tactics.contains(tactic);
  }
  /// Whether it has the `unseen` trait and has not yet fought.
  bool is_concealed() const { return attributes[Attribute::unseen] > 0 && !has_fought; }
  bool is_unique() const { return level > 0 && about(kind).unique; }
  int most_vitality() const {
    return attributes[Attribute::stamina] + attributes[Attribute::health];
  }
  bool is_helpless() const { return has(Status::frozen) || has(Status::stunned); }
  /// An ambusher that has not yet sprung.
  bool is_lurking() const { return !has_fought && has(content::Tactic::ambush); }
  /// Whether it is coming for the player.
  bool is_pursuing() const {
    return awareness == Awareness::hunting && side == Side::dungeon && !is_lurking();
  }
  /// Returns a percentage. Deep wounds, and gear heavier than the actor's strength, slow it a
  /// little.
  int speed() const;
  /// Returns a percentage, capped at 80 for the player and 100 for a monster.
  int resistance(content::DamageType type) const;
  /// The radius is from 4 to 9.
  int sight_radius() const;
  /// Stamina and health together, as a percentage of their most.
  int vitality() const { return 100 * (stamina + health) / most_vitality(); }
};

/// The monster starts asleep. `level` must be at least 1, because level 0 marks the player.
Actor make_monster(content::Monster kind, int level, Point at,
                   content::Rank rank = content::Rank::common);

}  // namespace gloam::rules
