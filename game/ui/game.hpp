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
};

/// How far a listener has been told of a game. It belongs to whoever speaks, like a viewport.
struct Heard {
  /// The journal's total, or -1 before anything was told.
  int events = -1;
  int keys = -1;
  std::string last_message;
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

  /// Takes a key, a time-out, options, a lantern, a forced end or an attach, and ignores other
  /// kinds.
  void apply(const protocol::Event& event);

  /// True from the `S` key until the next attach event. Keys are ignored meanwhile.
  bool wants_to_leave() const;
  /// Once the game has ended, events are ignored.
  bool has_ended() const;
  Ending ending() const;
  /// The lines of the dump's map, in colour. Empty if the dump has none.
  std::optional<protocol::Screen> last_map() const;

  int turns() const;
  protocol::Fields status() const;
  /// The options and key bindings that differ from the defaults. Keys can change them, and an
  /// options event replaces them all.
  protocol::Fields options() const;
  /// How many frames show what the last key did. 0 for none.
  int animation_frames() const;
  /// Returns the milestones reached since the last call.
  std::vector<protocol::Fields> take_milestones();
  /// Hashes all the state that a later key can depend on.
  protocol::Bytes32 hash() const;

  /// Fills the screen at its size.
  void draw(protocol::Screen& screen, Viewport& viewport, const Extras& extras = {}) const;
  /// Says what a screen of that size offers, and what any click on it means.
  Touch touch(protocol::Size size, Viewport viewport, const Extras& extras,
              std::optional<protocol::Position> click) const;
  protocol::Narration narrate(Heard& heard) const;

  /// Gives a bot what the screen tells a player. The view is valid while this game lives.
  rules::View view() const;
  /// Gives the whole state, for balance reports. It is null until the game ends, so no bot can
  /// cheat.
  const rules::World* ended_world() const;

  // Whether the next command might be fatal. Only the luck test may use this.
  bool is_in_peril() const;
  bool has_died() const;
  /// This count grows whenever play rolls a die.
  std::uint64_t rolls_drawn() const;
  /// Later rolls come from this action key. The looks of items stay as they were dealt.
  void change_dice(const protocol::Bytes32& action_key);

 private:
  std::unique_ptr<Session> session_;
};

}  // namespace gloam::ui
