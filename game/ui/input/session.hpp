#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/protocol/log/setup.hpp"
#include "game/protocol/terminal/key.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/knowledge/view.hpp"
#include "game/ui/input/hotbar.hpp"
#include "game/ui/input/notice.hpp"
#include "game/ui/options/options.hpp"
#include "game/ui/words/fallen.hpp"

namespace gloam::ui {

/// This limit is far above real play. The player is warned first, and then the game ends.
inline constexpr int most_game_events = 1'000'000;
inline constexpr int warning_event = most_game_events - 20'000;

/// The panel that receives keys. Menus and prompts are state, so a game can stop at any key.
enum class Panel : std::uint8_t {
  /// The first screen.
  choosing,
  map,
  // These leave the map in sight.
  direction,
  aiming,
  examining,
  /// The map, with travel and exclusions.
  surveying,
  confirming,
  giving_up,
  orders,
  party,
  pile,
  // These cover the screen.
  pack,
  item,
  /// All that is known of the cell under the cursor.
  description,
  spells,
  skills,
  shop,
  guild,
  sheet,
  discoveries,
  floors,
  finding,
  history,
  help_keys,
  help_index,
  help_page,
  help_search,
  options,
  bindings,
  /// Waiting for the key to bind.
  binding,
};

/// The cursors of the first screen.
struct CharacterChoice {
  content::Background background = content::Background::watchman;
  content::People people = content::People::lastlighter;
};

struct Interface {
  Panel panel = Panel::choosing;
  /// What opened the panel. It says what the pack lists, or what a direction is wanted for.
  /// The pack at an altar has none.
  Action purpose = Action::none;
  Notice notice = Notice::none;
  rules::Refusal refusal = rules::Refusal::none;
  /// Why `guarded_key` is refused, or Notice::none.
  Notice guard = Notice::none;
  /// Whether the last key gave the rules a command. If so, the rules' flashes belong to that key.
  bool acted = false;
  CharacterChoice newcomer;
  /// The last key pressed on the map.
  protocol::Key guarded_key{};
  /// The row, skill or page under the cursor.
  int choice = 0;
  /// The cell that is examined or aimed at, or that holds whoever is being dealt with.
  core::Point cursor;
  /// What is being aimed, or waits to be confirmed.
  rules::Command pending;
  /// Messages after this turn are news.
  int turn_before_key = -1;
  /// The journal's total before the last key that added to it: what follows is news.
  int events_before_key = 0;
  int events = 0;
};

/// A patch that automatic walking keeps out of.
struct Exclusion {
  content::FloorId floor;
  std::uint16_t radius = 0;
  core::Point centre;
};

/// Where a journey is bound. An interrupted one can be taken up again.
struct Destination {
  content::FloorId floor;
  bool is_set = false;
  /// If this is false, the journey ends on arriving on the floor.
  bool has_cell = false;
  core::Point cell;
};

/// What a late member's character does.
enum class StandingOrder : std::uint8_t { hold, fight, fall_back, count };

/// These are in the order of protocol::party_clocks.
enum class PartyClock : std::uint8_t { each_move, when_most_have_moved, none };

inline constexpr int no_seat = -1;

/// A move that was chosen before its time, and what its player saw then.
struct ReadyMove {
  rules::Command command;
  /// If this is set, the move is chosen afresh as the key for fighting would choose it.
  bool is_fight = false;
  bool stood_on_mark = false;
  /// The enemy at the command's target.
  std::optional<core::Handle> foe;
  core::Point stood_at;
  int wounds = 0;
};

/// What only a member of a party of two or more uses.
struct Teamwork {
  int follows = no_seat;
  /// The member whom a fallen one watches.
  int watches = no_seat;
  int halts_left = 3;
  /// The moment, in the member's own time, for which a halt has been called.
  int halted_at = -1;
  /// The time-outs since their last key.
  int times_late = 0;
  /// The party's latest Unix time when the member was last known to be there.
  std::int64_t seen_at = 0;
  StandingOrder order = StandingOrder::hold;
  bool is_connected = true;
  /// The place that the member has pointed out.
  Destination mark;
  std::optional<ReadyMove> ready;
};

/// One player's side of a game.
struct Member {
  Interface interface;
  Options options;
  Hotbar hotbar;
  core::FixedList<Exclusion, 48> exclusions;
  Destination destination;
  /// The people and things on this floor that exploring has already stopped at.
  core::CellSet called_at;
  /// The text that has been typed at a prompt.
  std::string typed;
  std::string end_reason;
  Teamwork teamwork;

  // No key's effect on the game depends on these, and they are not hashed.
  bool leaving = false;
  /// Lines scrolled, on a page of text.
  int scroll = 0;
  std::size_t milestones_taken = 0;
};

/// All the state of a game. As a `Member`, it is the one whom the world calls the player.
struct Session : Member {
  Session(protocol::Setup game_setup, content::Mode mode, int party_size = 1);

  rules::View view() const { return rules::View(world); }
  bool has_begun() const { return world.has_begun(); }
  protocol::Bytes32 hash() const;
  /// The cells of this floor that the player has excluded from travel.
  core::CellSet excluded() const;

  bool is_party() const { return world.party_size() > 1; }
  const std::string& name() const { return names[world.seat()]; }
  Member& member(int seat) { return seat == world.seat() ? *this : others_[seat]; }
  const Member& member(int seat) const { return seat == world.seat() ? *this : others_[seat]; }
  /// Makes that member the player.
  void switch_to(int seat);

  /// Enters the first floor as `interface.newcomer`.
  void begin();
  /// Plays the command. If the rules refuse it, or it must wait for another member's move, says why
  /// and returns false.
  bool act(const rules::Command& command);
  /// Like `act`, but the player's move must have come, and nobody else's is made.
  bool act_now(const rules::Command& command);
  void refuse(rules::Refusal why);
  /// Ends the game for everybody.
  void end(rules::Outcome outcome, std::string_view reason);
  void set_options(const Options& chosen);

  void open(Panel panel, int choice = 0);
  void close_panel();

  protocol::Setup setup;
  rules::World world;
  /// In the order of the seats.
  std::vector<std::string> names;
  /// Whether a party's names have come.
  bool has_names = false;
  PartyClock party_clock = PartyClock::each_move;
  /// The Unix time of a party's latest attach.
  std::int64_t latest_time = 0;
  /// This is set while the moves that need no key are being made.
  bool is_moving_others = false;
  /// In the order of the hero's lost lanterns.
  std::vector<Fallen> fallen;

 private:
  /// The player's own place in this is out of date.
  std::vector<Member> others_;
};

/// While this lives, that member is the player.
class AsMember {
 public:
  AsMember(Session& session, int seat) : session_(session), before_(session.world.seat()) {
    session_.switch_to(seat);
  }
  AsMember(const AsMember&) = delete;
  AsMember& operator=(const AsMember&) = delete;
  ~AsMember() { session_.switch_to(before_); }

 private:
  Session& session_;
  int before_;
};

/// Does the deed with each of these members as the player.
template <typename Deed>
void as_each(Session& session, rules::Seats seats, Deed deed) {
  seats.for_each([&](int seat) {
    const AsMember member(session, seat);
    deed();
  });
}

}  // namespace gloam::ui
