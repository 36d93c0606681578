#pragma once

#include "game/content/creatures/monster.hpp"
#include "game/content/items/stack.hpp"
#include "game/core/geometry/cell_set.hpp"
#include "game/core/values/hasher.hpp"

namespace gloam::rules {

/// A party to an event, as the player perceived it: a kind of monster, or one of these.
enum class Who : std::uint8_t { first_companion = 249, player = 253, something, nobody };

constexpr Who who_is(content::Monster kind) { return static_cast<Who>(kind); }
constexpr bool is_monster(Who who) { return who < Who::first_companion; }
constexpr Who companion_in(int seat) {
  return static_cast<Who>(static_cast<int>(Who::first_companion) + seat);
}
constexpr bool is_companion(Who who) { return !is_monster(who) && who < Who::player; }
constexpr int seat_of(Who who) {
  return static_cast<int>(who) - static_cast<int>(Who::first_companion);
}
constexpr content::Monster kind_of(Who who) { return static_cast<content::Monster>(who); }

/// An item as the player knows it.
struct ItemFace {
  /// Whatever the player does not know is left at its default: the kind, strength and charges of an
  /// unidentified item, and the enchantment and curse of an unappraised one.
  content::Stack stack;
  content::Category category = content::Category::gold;
  /// False while the item is known only by its look.
  bool known = false;
  std::uint8_t look = 0;
  /// It plainly has an enchantment or a curse, and wearing it would tell which.
  bool runed = false;

  bool is(content::Item item) const { return known && stack.kind == item; }
  bool operator==(const ItemFace&) const = default;
};

/// Returns the item's face with nothing hidden.
ItemFace true_face(const content::Stack& stack);

enum class Blow : std::uint8_t { plain, sneak, shot, charge, crush, shatter, riposte };

enum class Missile : std::uint8_t { shot, spell, item };

/// What hurt somebody, when it was neither a blow nor a spell.
enum class Peril : std::uint8_t {
  trap,
  fire,
  fall,
  rockfall,
  collision,
  light,
  thorns,
  demon,
  lava,
  item
};

enum class EventKind : std::uint8_t {
  // Floors.
  arrived,        // detail: the place; amount: the depth; extra: 1 on the first floor of that place
  returned,       // detail: the place; amount: the depth
  felt,           // detail: the Feeling
  zone_felt,      // detail: the place that pushes in
  zone_closed,    // detail: the place
  delve_closed,   // detail: the place
  entered_vault,  // detail: the place
  rested_on_stairs,  // amount: health regained on a new floor
  collapse_began,
  round_began,  // amount: the round
  round_won,    // amount: the round

  // Creatures.
  met,  // detail: the Rank
  noticed,
  heard,  // the subject comes to look into a noise
  lost_track,
  hit,     // detail: the Blow; amount: the damage; extra: the DamageType
  missed,  // detail: the Blow
  passed_through,
  found_nobody,  // detail: the Spell, if it was one; extra: the Missile
  cast,          // detail: the Spell
  harmed,     // the subject's spell hurt the object; detail: the Spell; amount, extra: as for a hit
  hurt,       // the subject was hurt; detail: the Peril; amount, extra: as for a hit
  slew,       // the subject died
  fell,       // the subject went into a chasm or lava; detail: the Terrain
  succumbed,  // detail: the Status
  status_began,  // detail: the Status
  status_ended,
  called,
  rallied,
  mended,     // the subject healed the object; amount: by how much
  refreshed,  // amount: the stamina that the subject regained
  shielded,   // amount: the shield that the subject gained
  inspired,   // amount: the mana that the player regained
  raised_weapon,
  struck_ground,
  chanted,  // detail: the Spell, if `extra` is 1 because the player understood
  fell_asleep,
  unmoved,
  pushed,  // the subject was pushed
  blinked,
  summoned,  // the subject appeared
  vanished,
  joined,  // the subject came over to the player
  turned,  // the subject turned hostile again
  split,
  stole,     // amount: gold
  spoke,     // amount: the Phrase; chance: the knowledge of its language
  ordered,   // detail: the Order
  parleyed,  // detail: the Speech, if `extra` is 1 because it worked

  // Terrain and light.
  veiled,
  unveiled,
  oil_low,
  oil_gone,
  dread_warned,
  shade_came,
  lit_brazier,
  put_out_brazier,  // by the subject
  sprang_trap,      // detail: the Terrain
  found_trap,       // detail: the Terrain
  dug,              // detail: the Terrain that was there
  flood_began,
  fire_began,
  threw_water,
  read,  // amount: the Phrase; chance: the knowledge of its language
  vault_shown,
  floor_mapped,
  talked,  // detail: the Person; amount: the line, or 255 for the ember's; chance: as for `spoke`

  // Things. The item's stack has the count.
  picked_up,  // detail: the place in the pack
  found_artefact,
  found_choice,
  choices_faded,
  lantern_felt,
  lantern_found,  // detail, here and in the next two: the index among the lost lanterns
  lantern_taken,
  window_lit,
  cheated_death,
  passed_over,
  pack_full,
  dropped,
  wore,
  took_off,
  used,
  learned,  // the player learned what the item is
  cursed,   // the item cannot be taken off
  uncursed,
  improved,
  gambled,
  nothing_happened,
  bought,  // amount: the price; detail: the Service; extra: the place in the pack

  // The character.
  earned_points,  // amount: how many; detail: the Merit; subject: the monster, if it was one
  learned_skill,  // detail: the Skill
  lost_skill,
  changed_people,    // detail: the People
  learned_language,  // detail: the Language; amount: the new knowledge
  sustained,         // detail: the Spell
  released,
  ate,
  last_ration,
  drank,  // amount: sips left
  filled_flask,
  took_bounty,  // detail: the index among the hero's bounties
  bounty_paid,  // detail: as for `took_bounty`; amount: gold
  bounty_lapsed,
  // The item; amount: the demon's strength; detail: its Appetite; extra: the Slot that it takes.
  offered,
  demon_hungry,  // detail: the Appetite
  demon_fed,
  demon_left,  // extra: 1 if it left unfed

  // The party. The subject is a member, and so is any object.
  set_out,
  went_on,  // detail: the place; amount: the depth
  member_fell,
  bore_lantern,
  brought_back,
  gave,
  stepped_out,
  came_back,
  gave_up,
  marked,
  halted,  // amount: the halts that the subject has left
  was_late,
  // The end.
  ember_fell,
  took_ember,
  lit_beacon,
  time_short,
  count
};

enum class Merit : std::uint8_t { floor, slain, slipped_past, unique, bounty, zone, round, potion };

struct Event {
  int turn = 0;
  ItemFace item;
  std::uint16_t amount = 0;
  EventKind kind = EventKind::arrived;
  Who subject = Who::player;
  Who object = Who::nobody;
  std::uint8_t detail = 0;
  std::uint8_t extra = 0;
  /// An attack's percentage chance to hit.
  std::uint8_t chance = 0;
  std::uint16_t repeats = 1;
  /// Bit 0 if the subject is the player's ally, and bit 1 if the object is.
  std::uint16_t allies = 0;
  bool operator==(const Event&) const = default;
};

/// These narrow a value to fit an event's small fields.
template <typename Value>
constexpr std::uint8_t byte(Value value) {
  return static_cast<std::uint8_t>(value);
}
template <typename Value>
constexpr std::uint16_t word(Value value) {
  return static_cast<std::uint16_t>(value);
}

/// The latest events that the player perceived. The rules report nothing in any other way.
class Journal {
 public:
  static constexpr int capacity = 200;

  /// An event like the last one is folded into it.
  void record(Event event);

  int size() const { return total_ < capacity ? total_ : capacity; }
  /// How many events have ever been recorded. Callers use it to tell new events from old.
  int total() const { return total_; }
  /// 0 is the newest.
  const Event& recent(int age) const { return events_[(total_ - 1 - age) % capacity]; }

  void hash_into(core::Hasher& hasher) const;

 private:
  std::array<Event, capacity> events_{};
  int total_ = 0;
};

/// A shot or a spell that the player saw, for the screen to animate. It is no part of the state.
struct Flash {
  core::Point from;
  /// Where the missile flies to. The same as `from` if nothing flies.
  core::Point to;
  /// What lights up when it has arrived.
  core::CellSet cells;
  content::DamageType type = content::DamageType::physical;
  bool is_magic = false;
};

}  // namespace gloam::rules
