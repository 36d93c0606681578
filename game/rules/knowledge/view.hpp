#pragma once

#include <optional>

#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/character/parley.hpp"
#include "game/rules/combat/odds.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// A monster or an ally in view.
struct Sighting {
  Handle handle = 0;
  content::Monster kind = content::Monster::cave_rat;
  content::Rank rank = content::Rank::common;
  Point at;
  Awareness awareness = Awareness::asleep;
  int vitality = 0;
  bool is_ally = false;
  bool afraid = false;
  bool lurking = false;
  PreparedAttack poise = PreparedAttack::none;
  /// The spell that it chants, if the player knows enough of its language.
  std::optional<content::Spell> chant;
};

/// Another member of the party. Members always know where each other are, and how they are.
struct Companion {
  enum class State : std::uint8_t { choosing, standing, stepped_out, fallen, gone };

  int seat = 0;
  State state = State::standing;
  FloorId floor;
  Point at;
  int health = 0;
  int most_health = 0;
  /// Whether they stand on the player's floor.
  bool is_here = false;
  bool shares_clock = false;
  bool is_due = false;
  bool is_in_danger = false;
};

/// A spell as the player would cast it here and now, with skills, armour and zones counted.
struct SpellView {
  content::Spell spell{};
  content::Working working;
  int power_percent = 100;
  int cost = 0;
  /// The mana that it still needs before it can be cast again.
  int debt = 0;
  bool sustained = false;
};

struct ExitView {
  Point at;
  FloorId to;
  Way way = Way::onward;
  /// Why the exit cannot be taken now, or Refusal::none.
  Refusal refusal = Refusal::none;
};

struct WareView {
  /// The slot to pass with Verb::buy.
  int slot = 0;
  /// The item is fully identified. Its count is how many are left.
  ItemFace item;
  Service service = Service::item;
  /// The price after the player's discount.
  int price = 0;
};

struct LootView {
  Point at;
  ItemFace item;
  /// Whether walking over it would pick it up.
  bool wanted = false;
};

/// What the player remembers of one floor.
class FloorView {
 public:
  FloorView(const World& world, const Site& site) : world_(world), site_(site) {}

  FloorId id() const { return site_.id; }
  int depth() const { return stage_of(world_.mode, site_.id).depth; }
  const CellSet& known() const { return site_.known; }
  /// Returns the map as it was last seen. Unknown cells are wall.
  const Map& map() const { return site_.remembered; }
  std::optional<Terrain> terrain(Point cell) const;
  /// Returns the exits that have been seen.
  core::FixedList<ExitView, 5> exits() const;
  core::FixedList<LootView, most_loot> loot() const;
  /// Returns the topmost item.
  std::optional<ItemFace> loot_at(Point cell) const;
  /// Where items have been seen that a step would pick up, and unread inscriptions.
  CellSet wanted_loot() const;
  /// Returns the cells with seen items that the player has yet to stand on. `categories` has a bit
  /// for each category.
  CellSet unvisited_loot(unsigned categories) const;
  /// Returns null unless somebody has been seen there.
  const Resident* resident_at(Point cell) const;
  /// Returns empty until the seller has been met. Sold wares stay, so that no letter changes.
  core::FixedList<WareView, 48> wares_of(content::Person seller) const;
  /// Returns null unless an inscription has been read there.
  const Inscription* inscription_at(Point cell) const;
  /// The known cells of the floor's zone, and the place that the zone belongs to.
  CellSet zone() const { return site_.zone.cells & site_.known; }
  content::Place zone_of() const { return site_.zone.of; }

 private:
  const World& world_;
  const Site& site_;
};

/// What the player knows, and nothing else. Screens, automatic play and the bot all read this.
class View {
 public:
  explicit View(const World& world) : world_(world) {}

  // The game.
  content::Mode mode() const { return world_.mode; }
  int turns() const { return world_.turns(); }
  int depth() const { return world_.depth(); }
  int deepest() const { return world_.hero().deepest; }
  int last_depth() const { return about(world_.mode).last_depth; }
  content::Place place() const { return world_.floor().id.place; }
  int score() const;
  const Journal& journal() const { return world_.journal(); }
  const core::FixedList<Flash, 6>& flashes() const { return world_.character().flashes; }
  /// In the arena, whether a wave is still standing.
  bool is_round_on() const;

  // The party.
  int seat() const { return world_.seat(); }
  Companion member(int seat) const;
  core::FixedList<Companion, most_members> companions() const;
  std::optional<Companion> companion_at(Point cell) const;
  /// Returns the monsters that only those who share the player's clock can see.
  std::vector<Sighting> companions_sightings() const;
  bool bears_companions_lantern() const { return !world_.character().lanterns_borne.empty(); }

  // The character.
  const Actor& self() const { return world_.body_of(world_.seat()); }
  content::Background background() const { return world_.hero().background; }
  content::People people() const { return world_.hero().people; }
  int gold() const { return world_.hero().gold; }
  int points() const { return world_.hero().points; }
  int mana() const { return world_.hero().mana; }
  /// Returns the most mana, less what sustained spells reserve.
  int most_mana() const;
  /// Turns until starving, with every ration counted.
  int food_turns() const;
  int water() const { return world_.hero().water; }
  int oil() const { return world_.hero().oil; }
  int dread() const { return world_.hero().dread; }
  bool is_dread_easing() const;
  bool carries_lost_lantern() const;
  bool has_ember() const { return world_.hero().has_ember; }
  bool is_veiled() const { return world_.hero().veiled; }
  int lantern_radius() const { return rules::lantern_radius(world_); }
  bool stands_in_light() const { return is_lit(world_, self().at); }
  /// Whether stamina and mana stay spent because an enemy that could come is hunting.
  bool is_hunted() const;
  int leak_percent() const;
  int knowledge_of(content::Language language) const {
    return rules::knowledge_of(world_, language);
  }
  /// The demon's strength is 0 if the player has none.
  const content::Demon& demon() const { return world_.hero().demon; }
  int demon_floors() const { return world_.hero().demon_floors; }
  int demon_patience() const { return world_.hero().demon_patience; }
  const core::FixedList<Bounty, 6>& bounties() const { return world_.hero().bounties; }
  const HeroCounts& deeds() const { return world_.hero().deeds; }
  Order order() const { return world_.hero().order; }
  int kills(content::Monster kind) const { return world_.hero().kills[content::index(kind)]; }
  /// False while slaying it or slipping past would still earn a point.
  bool has_overcome(content::Monster kind) const {
    return world_.hero().overcome[content::index(kind)];
  }

  /// The stack's count is 0 for an empty place.
  ItemFace pack(int slot) const { return world_.face(world_.hero().pack[slot]); }
  bool holds(int slot) const { return world_.hero().pack[slot].count > 0; }
  /// Returns the strength, 0 to 5, of the demon that offering the item would bring, or nothing if
  /// the player cannot tell.
  std::optional<int> strength_of_offering(int slot) const;

  bool has_skill(content::Skill skill) const;
  /// Whether gear gives the use of a skill that the player has not learned.
  bool is_lent(content::Skill skill) const;
  int cost_of(content::Skill skill) const;
  /// What this world adds to the skill's usual cost.
  int premium_of(content::Skill skill) const {
    return world_.hero().skill_premiums[content::index(skill)];
  }
  /// Returns refusal::none if it can be learned now.
  Refusal why_not_learn(content::Skill skill) const;
  int spell_count() const { return world_.hero().spells.size(); }
  SpellView spell(int slot) const;

  // The floor.
  FloorView floor() const { return {world_, world_.floor()}; }
  /// The other floors that have been visited and are still there. Those that everybody has left
  /// come
  /// first, in the order last left.
  int other_floor_count() const {
    return static_cast<int>(world_.stored.size()) + companions_floors().size();
  }
  FloorView other_floor(int index) const;
  const CellSet& known() const { return world_.floor().known; }
  const CellSet& visible() const { return world_.senses().visible; }
  /// Returns the cells in the line of sight, whether they are lit or not.
  const CellSet& in_line() const { return world_.senses().in_line; }
  std::optional<Terrain> terrain(Point cell) const { return floor().terrain(cell); }
  const CellSet& known_passable() const { return world_.floor().remembered.passable(); }
  /// The remembered hazards that would harm or hinder this character.
  CellSet hazards() const;
  /// Whether a step into a chasm would lead anywhere.
  bool has_floor_below() const;
  LightMap light() const { return map_light(world_); }
  /// Where a raised weapon, an understood spell or falling rock is about to land.
  CellSet marked() const;
  /// The seen part of the way back that has come down, where rock falls every turn.
  CellSet collapsed() const;
  /// Creatures that foresight senses out of sight.
  CellSet sensed() const;

  // Creatures in view, allies among them.
  int monsters_met() const { return world_.hero().monsters_met; }
  int monsters_in_view() const { return world_.senses().in_view.size(); }
  Sighting sighting(int index) const;
  /// Enemies first, and nearest first.
  core::FixedList<Sighting, most_actors> sightings() const;
  std::optional<Sighting> monster_at(Point cell) const;
  /// Gives the monster's reserves, attributes and statuses, which examining shows.
  const Actor& examine(const Sighting& monster) const { return world_.actor(monster.handle); }
  Odds odds_against(const Sighting& monster, Blow blow = Blow::plain) const;
  Odds odds_from(const Sighting& monster, Blow blow = Blow::plain) const;
  /// Returns the odds of the working's harm. They have no dice if it does no harm.
  Odds odds_against(const Sighting& monster, const content::Working& working,
                    int power_percent) const;
  Odds odds_from(const Sighting& monster, content::Spell spell) const;
  bool outruns_player(const Sighting& monster) const;
  bool can_strike(const Sighting& monster) const;
  bool can_shoot(const Sighting& monster) const;
  /// Returns the percentage chance on each turn, where the player now stands.
  int chance_to_be_noticed(const Sighting& monster) const;

  /// Returns whom speaking would address, and with what chance and effect.
  std::optional<Parley> parley() const { return next_parley(world_); }

  // Aiming. These give the shape and range of a shot, and of thrown water.
  content::Working shot() const;
  content::Working splash() const;
  /// Returns refusal::none if the working can be aimed there.
  Refusal why_not_aim(const content::Working& working, Point target) const;
  /// Returns the cells that the working would touch, as far as the player can see.
  CellSet cells_hit(const content::Working& working, Point target) const;

 private:
  Sighting sighting_of(Handle handle) const;
  core::FixedList<const Site*, most_members> companions_floors() const;

  const World& world_;
};

}  // namespace gloam::rules
