#pragma once

#include "game/content/creatures/monster.hpp"
#include "game/content/items/item.hpp"
#include "game/core/values/hasher.hpp"

namespace gloam::rules {

/// A party to an event, as the player perceived it: a kind of monster, or one of these.
enum class Who : std::uint8_t { player = 253, something, nobody };

constexpr Who who_is(content::Monster kind) { return static_cast<Who>(kind); }
constexpr bool is_monster(Who who) { return who < Who::player; }
constexpr content::Monster kind_of(Who who) { return static_cast<content::Monster>(who); }

/// An item as the player knows it.
struct ItemFace {
  content::Category category = content::Category::gold;
  bool known = false;
  /// The kind if it is known, and otherwise the look.
  std::uint8_t identity = 0;
  std::uint8_t quality = 0;

  /// Only for a known item.
  content::Item kind() const { return static_cast<content::Item>(identity); }
  bool is(content::Item item) const { return known && kind() == item; }
  bool operator==(const ItemFace&) const = default;
};

enum class Blow : std::uint8_t { plain, sneak, shot, charge, crush, flare };

enum class EventKind : std::uint8_t {
  arrived,  // detail: the place; amount: the depth
  returned,
  grew,  // amount: health regained
  met,
  noticed,
  hit,  // detail: the blow; amount: the damage
  missed,
  passed_through,
  slew,
  succumbed,     // detail: the status
  status_began,  // detail: the status
  status_ended,
  called,
  mended,
  raised_weapon,
  struck_ground,
  fell_asleep,
  unmoved,
  veiled,
  unveiled,
  lit_brazier,
  picked_up,  // detail: the place in the pack; amount: how many
  pack_full,
  dropped,
  wore,
  took_off,
  used,
  learned,
  improved,
  ember_fell,
  took_ember,
  time_short,
};

struct Event {
  int turn = 0;
  ItemFace item;
  std::uint16_t amount = 0;
  EventKind kind = EventKind::arrived;
  Who subject = Who::player;
  Who object = Who::nobody;
  std::uint8_t detail = 0;
  /// The percentage that an attack had.
  std::uint8_t chance = 0;
  std::uint8_t repeats = 1;
  bool operator==(const Event&) const = default;
};

/// The latest events that the player perceived: all that the rules say to the outside.
class Journal {
 public:
  static constexpr int capacity = 128;

  /// An event like the last one is folded into it.
  void record(Event event);

  int size() const { return total_ < capacity ? total_ : capacity; }
  /// 0 is the newest.
  const Event& recent(int age) const { return events_[(total_ - 1 - age) % capacity]; }

  void hash_into(core::Hasher& hasher) const { hasher.add(total_, events_); }

 private:
  std::array<Event, capacity> events_{};
  int total_ = 0;
};

}  // namespace gloam::rules
