#pragma once

#include <string>

#include "game/protocol/log/setup.hpp"
#include "game/protocol/terminal/key.hpp"
#include "game/rules/actions/command.hpp"
#include "game/rules/knowledge/view.hpp"
#include "game/ui/input/notice.hpp"

namespace gloam::ui {

/// Far above real play. The player is warned first, and then the game ends.
inline constexpr int most_game_events = 1'000'000;
inline constexpr int warning_event = most_game_events - 20'000;

inline constexpr int help_pages = 3;

/// What has the keys. Menus and prompts are state, so a game can stop at any key.
enum class Panel : std::uint8_t {
  choosing,
  map,
  running,
  using_item,
  dropping,
  examining,
  help,
  history,
  giving_up,
};

struct Interface {
  Panel panel = Panel::choosing;
  Notice notice = Notice::none;
  rules::Refusal refusal = rules::Refusal::none;
  /// Why `guarded_key` is refused, if it is.
  Notice guard = Notice::none;
  protocol::Key guarded_key{};
  /// The background under the cursor, or the page of help.
  int choice = 0;
  core::Point cursor;
  /// Messages after this turn are news.
  int turn_before_key = -1;
  int events = 0;
};

/// All the state of a game.
struct Session {
  Session(protocol::Setup game_setup, content::Mode mode);

  rules::View view() const { return rules::View(world); }
  bool has_begun() const { return world.depth > 0; }
  protocol::Bytes32 hash() const;

  /// Plays the command. If the rules refuse it, says why and returns false.
  bool act(const rules::Command& command);
  void end(rules::Outcome outcome, std::string_view reason);

  protocol::Setup setup;
  rules::World world;
  Interface interface;
  /// At a prompt.
  std::string typed;
  std::string end_reason;
  bool guards_held_keys = true;

  // No key's effect on the game depends on these, and they are not hashed.
  bool leaving = false;
  int history_scroll = 0;
  std::size_t milestones_taken = 0;
};

}  // namespace gloam::ui
