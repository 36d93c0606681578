#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "game/core/random/stream.hpp"
#include "game/core/time/scheduler.hpp"
#include "game/rules/state/character.hpp"

namespace gloam::rules {

/// Clocks have the highest handles, so they run after all actors that are due on the same tick.
constexpr Handle clock_handle(int seat) { return most_actors + seat; }
static_assert(clock_handle(most_members) <= core::Scheduler::capacity);

/// A floor that everybody has left. It never changes, so copies of a world share it.
struct StoredFloor {
  Site site;
  std::vector<Actor> monsters;
  core::Secret digest;
};

/// A floor that a member is on.
struct FloorInPlay {
  Floor floor;
  core::Scheduler scheduler;
  /// When each monster's statuses and recovery are next due, in its own time.
  std::array<int, most_actors> next_upkeep{};
};

/// The whole state of the rules: one copyable value. The rules are written for "the player", who
/// is the member in `seat()`. `Viewpoint` changes that when something befalls another.
struct World {
  World(content::Mode game_mode, const core::Secret& world_secret,
        const core::Secret& action_secret, int members = 1);

  content::Mode mode;
  core::Secret world_key;
  core::Stream combat_rolls;
  core::Stream mind_rolls;
  core::Stream magic_rolls;
  core::Stream terrain_rolls;
  std::vector<Character> party;
  /// There is one for each member, although members may share one.
  std::vector<FloorInPlay> floors;
  std::vector<std::shared_ptr<const StoredFloor>> stored;
  /// Once one member has taken the ember, the others get fire from it at the Hearth.
  bool is_ember_taken = false;

  // The party.
  int party_size() const { return party_size_; }
  bool is_member(Handle handle) const { return handle < party_size_; }
  Handle seat() const { return seat_; }
  void look_through(int seat) { seat_ = seat; }
  /// The member's body, wherever it is.
  const Actor& body_of(int seat) const {
    const Character& member = *(party.data() + seat);
    return member.absent ? member.absent->actor : body_on_floor(seat);
  }
  /// Whether the member is alive and on a floor.
  bool is_standing(int seat) const { return body_on_floor(seat).is_alive(); }
  Seats standing() const;
  /// The members who stand on the player's floor.
  Seats members_here() const;
  bool is_over() const {
    return std::ranges::none_of(
        party, [](const Character& each) { return each.fate.outcome == Outcome::playing; });
  }
  /// Ends the game for every member who is still in it.
  void end(Outcome outcome);

  // The player. These are called so often that checking their indexes costs a tenth of a replay.
  Character& character() { return *(party.data() + seat_); }
  const Character& character() const { return *(party.data() + seat_); }
  Hero& hero() { return character().hero; }
  const Hero& hero() const { return character().hero; }
  Fate& fate() { return character().fate; }
  const Fate& fate() const { return character().fate; }
  Senses& senses() { return character().senses; }
  const Senses& senses() const { return character().senses; }
  Journal& journal() { return character().journal; }
  const Journal& journal() const { return character().journal; }
  Actor& player() { return actor(seat_); }
  const Actor& player() const { return actor(seat_); }
  int turns() const { return character().turns; }
  const std::vector<Event>& timeline() const { return character().timeline; }
  bool has_begun() const { return character().has_begun(); }

  // The player's floor.
  FloorInPlay& in_play() { return *(floors.data() + character().floor); }
  const FloorInPlay& in_play() const { return *(floors.data() + character().floor); }
  Floor& floor() { return in_play().floor; }
  const Floor& floor() const { return in_play().floor; }
  core::Scheduler& scheduler() { return in_play().scheduler; }
  const core::Scheduler& scheduler() const { return in_play().scheduler; }
  Actor& actor(Handle handle) { return floor().actors[handle]; }
  const Actor& actor(Handle handle) const { return floor().actors[handle]; }
  const content::Stage& stage() const { return stage_of(mode, floor().id); }
  const content::PlaceKind& place() const { return about(floor().id.place); }
  /// In the arena, the depth is the round.
  int depth() const { return mode == content::Mode::arena ? hero().deepest : stage().depth; }
  /// Returns the level of this floor's monsters and loot.
  int level() const { return mode == content::Mode::arena ? hero().deepest + 1 : stage().level; }

  /// Returns null unless somebody has been there and everybody has left.
  const StoredFloor* stored_floor(FloorId id) const;
  /// Returns a member other than the player who is on that floor, standing or not.
  std::optional<int> companion_on(FloorId id) const;
  bool has_visited(FloorId id) const {
    return floor().id == id || stored_floor(id) != nullptr || companion_on(id);
  }

  /// Every change of terrain in play goes through this, so that light, sight and memory follow.
  void change_terrain(Point cell, Terrain terrain);
  /// Call this when a lantern has been put down or taken up.
  void note_change_of_light();

  /// Returns the monster's attributes without its statuses. A larger party meets tougher monsters.
  content::Attributes attributes_of(const Actor& monster) const;
  /// Gives a newly made monster those attributes, and full reserves.
  void toughen(Actor& monster) const;
  /// Returns null if the floor is full. It reuses a dead monster's handle only when it must.
  Actor* add_monster(const Actor& monster);
  Handle handle_of(const Actor& one) const {
    return static_cast<Handle>(&one - floor().actors.begin());
  }

  /// Reports the first sight of a monster.
  void meet(Actor& monster);
  /// Whether a member who shares the player's clock has the monster in view.
  bool is_seen_by_companion(Handle monster) const;
  /// Names the actor as the player perceives it, and first reports the meeting if the monster is
  /// new.
  Who who(Handle handle);
  ItemFace face(const Stack& stack) const;

  /// Records the event for the player, unless they perceive none of its parties.
  void report(Event event);
  /// Fills in the event's parties, and reports it to each member on the floor.
  void report(Event event, Handle subject, std::optional<Handle> object = std::nullopt);
  /// Reports the event to the player, and adds it to their timeline.
  void report_to_timeline(Event event);
  /// Tells these members, wherever they are, of something that the player did.
  void tell(Seats listeners, Event event, std::optional<int> object_seat = std::nullopt);
  Seats everybody() const { return {byte((1 << party_size_) - 1)}; }
  Seats companions() const { return everybody() - Seats::of(seat_); }

  void hash_into(core::Hasher& hasher) const;

 private:
  const Actor& body_on_floor(int seat) const {
    return *((floors.data() + (party.data() + seat)->floor)->floor.actors.begin() + seat);
  }

  int party_size_;
  int seat_ = 0;
};

/// While this lives, the player is the actor with that handle, if it is a member.
class Viewpoint {
 public:
  Viewpoint(World& world, Handle handle) : world_(world), before_(world.seat()) {
    world.look_through(world.is_member(handle) ? handle : before_);
  }
  Viewpoint(const Viewpoint&) = delete;
  Viewpoint& operator=(const Viewpoint&) = delete;
  ~Viewpoint() { world_.look_through(before_); }

 private:
  World& world_;
  int before_;
};

/// Does the deed with each of these members as the player.
template <typename Deed>
void as_each(World& world, Seats seats, Deed deed) {
  seats.for_each([&](int seat) {
    const Viewpoint viewpoint(world, seat);
    deed();
  });
}

}  // namespace gloam::rules
