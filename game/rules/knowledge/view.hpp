#pragma once

#include <optional>

#include "game/rules/combat/attack.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// A monster in view.
struct Sighting {
  Handle handle = 0;
  content::Monster kind = content::Monster::cave_rat;
  Point at;
  Awareness awareness = Awareness::asleep;
  int vitality = 0;
  bool afraid = false;
  bool lurking = false;
  /// Where its raised weapon will land.
  std::optional<Point> aim;
};

struct KnownItem {
  ItemFace face;
  int count = 0;
  bool worn = false;
};

/// What the player knows, and nothing else. Screens, automatic play and the bot all read this.
class View {
 public:
  explicit View(const World& world) : world_(world) {}

  int turns() const { return world_.turns; }
  int depth() const { return world_.depth; }
  int last_depth() const { return about(world_.mode).places.size(); }
  content::Place place() const { return world_.floor.place; }
  content::Background background() const { return world_.hero.background; }
  int gold() const { return world_.hero.gold; }
  int kills(content::Monster kind) const { return world_.hero.kills[content::index(kind)]; }
  int score() const;
  const Journal& journal() const { return world_.journal; }

  const Actor& self() const { return world_.player(); }
  bool is_veiled() const { return world_.hero.veiled; }
  bool stands_in_light() const { return is_lit(world_, self().at); }
  /// The count is 0 for an empty place.
  KnownItem pack(int slot) const;

  const CellSet& known() const { return world_.floor.known; }
  const CellSet& visible() const { return world_.senses.visible; }
  CellSet known_passable() const { return known() & world_.floor.map.passable(); }
  /// As last seen.
  std::optional<Terrain> terrain(Point cell) const;
  Brightness brightness(Point cell) const;
  std::optional<Point> known_stairs(Terrain stairs) const;
  std::optional<KnownItem> loot_at(Point cell) const;
  /// Where items have been seen that the player has not chosen to leave.
  CellSet wanted_loot() const;

  int monsters_met() const { return world_.hero.monsters_met; }
  int monsters_in_view() const { return world_.senses.in_view.size(); }
  Sighting sighting(int index) const;
  /// Nearest first.
  core::FixedList<Sighting, most_actors> sightings() const;
  std::optional<Sighting> monster_at(Point cell) const;
  /// All that examining shows of it.
  const Actor& examine(const Sighting& monster) const { return world_.actor(monster.handle); }
  Odds odds_against(const Sighting& monster) const;
  Odds odds_from(const Sighting& monster, Blow blow = Blow::plain) const;
  bool can_strike(const Sighting& monster) const;
  /// Each turn, from where the player stands.
  int chance_to_be_noticed(const Sighting& monster) const;

 private:
  const World& world_;
};

}  // namespace gloam::rules
