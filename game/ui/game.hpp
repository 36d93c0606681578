#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "game/protocol/terminal/narrator.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::rules {
class View;
struct World;
}  // namespace gloam::rules

namespace gloam::ui {

/// The first is the default.
std::vector<std::string> modes();

struct ModeInfo {
  std::string name;
  /// One line of at most 70 characters, for a menu.
  std::string summary;
  bool ranked = true;
};

/// In the order of `modes`.
std::vector<ModeInfo> mode_infos();
/// The modes that a party can play.
std::vector<std::string> party_modes();

/// The declared version, by which leaderboards group rulesets.
std::string_view rules_version();
/// Returns what a hello says of results: their fields, and the values that those can have.
protocol::Fields describe_results();

struct Ending {
  protocol::Fields result;
  std::string dump;
};

/// Where the map is scrolled to. It belongs to whoever draws, and is no part of the game.
struct Viewport {
  int left = 0;
  int top = 0;
  /// The floor that the position is for.
  int floor = -1;
};

/// What is drawn besides the game itself. It can never affect the game.
struct Extras {
  enum class Page { none, sheet, pack };

  /// True if the screen is for someone whose keys do not go to the game.
  bool is_onlooker = false;
  Page page = Page::none;
  /// Lines under the messages.
  std::string overlay;
  /// The frame of the last key's animation to draw, or empty for the screen after the animation.
  std::optional<int> frame;
  /// A blitz game's clock, in up to two lines.
  std::string clock;
  /// The member of a party whose screen it is.
  int seat = 0;
  /// This takes the place of the prompt and of any page, for a member who watches another.
  std::string prompt;
};

/// How far a listener has been told of a game. It belongs to whoever speaks, like a viewport.
struct Heard {
  /// The journal's total, or -1 before anything was told.
  int events = -1;
  int keys = -1;
  std::string last_message;
};

/// How one member of a party stands with the others' time.
struct Wait {
  /// A time-out names this, so that one that comes too late does nothing.
  std::uint64_t number = 0;
  /// How long the awaited members have for their move, or 0 if no time-out is running.
  int seconds = 0;
  bool is_halted = false;
  /// Whether this member cannot move until another has.
  bool is_waiting = false;
  bool is_following = false;
  int halts_left = 0;
};

/// What a screen offers to a pointer or a finger.
struct Touch {
  /// The keys that the click stands for.
  std::vector<protocol::Key> keys;
  /// See `Reply::aside`.
  protocol::Fields aside;
};

struct Session;

/// A whole game, rules and interface: events go in, and screens and results come out.
class Game {
 public:
  /// Throws std::invalid_argument for an unknown mode.
  explicit Game(const protocol::Setup& setup);
  Game(const Game& other);
  Game(Game&& other) noexcept;
  Game& operator=(const Game& other);
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Ignores the kinds of event that cannot affect it.
  void apply(const protocol::Event& event);

  /// True from the `S` key until the next attach event. Keys are ignored meanwhile.
  bool wants_to_leave(int seat = 0) const;
  int party_size() const;
  Wait wait(int seat) const;
  /// Once the game has ended, events are ignored.
  bool has_ended() const;
  Ending ending() const;
  /// The lines of the dump's map, in colour. Empty if the dump has none.
  std::optional<protocol::Screen> last_map() const;

  int turns() const;
  /// Without a seat, it is the status of the member who speaks for the party.
  protocol::Fields status(std::optional<int> seat = std::nullopt) const;
  /// The options and key bindings that differ from the defaults. Keys can change them, and an
  /// options event replaces them all.
  protocol::Fields options(int seat = 0) const;
  /// How many frames show what the last key did. 0 for none.
  int animation_frames(int seat = 0) const;
  /// Returns the milestones reached since the last call.
  std::vector<protocol::Fields> take_milestones();
  /// Hashes all the state that a later key can depend on.
  protocol::Bytes32 hash() const;

  /// Fills the screen at its size.
  void draw(protocol::Screen& screen, Viewport& viewport, const Extras& extras = {}) const;
  /// Says what a screen of that size offers, and what any click on it means.
  Touch touch(protocol::Size size, Viewport viewport, const Extras& extras,
              std::optional<protocol::Position> click) const;
  protocol::Narration narrate(Heard& heard, int seat = 0) const;

  /// Gives a bot what the screen tells a player. The view is valid while this game lives.
  rules::View view() const;
  /// Makes that member's the view.
  void look_through(int seat);
  /// Gives the whole state, for balance reports. It is null until the game ends, so no bot can
  /// cheat.
  const rules::World* ended_world() const;

  // Whether the next command might be fatal. Only the luck test may use this.
  bool is_in_peril() const;
  int members_dead() const;
  bool has_died() const { return members_dead() > 0; }
  /// This count grows whenever play rolls a die.
  std::uint64_t rolls_drawn() const;
  /// Later rolls come from this action key. The looks of items stay as they were dealt.
  void change_dice(const protocol::Bytes32& action_key);

 private:
  std::unique_ptr<Session> session_;
};

}  // namespace gloam::ui
