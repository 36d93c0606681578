#pragma once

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

/// All the state of a game.
struct Session {
  Session(protocol::Setup game_setup, content::Mode mode);

  rules::View view() const { return rules::View(world); }
  bool has_begun() const { return world.has_begun(); }
  protocol::Bytes32 hash() const;
  /// The cells of this floor that the player has excluded from travel.
  core::CellSet excluded() const;

  /// Enters the first floor as `interface.newcomer`.
  void begin();
  /// Plays the command. If the rules refuse it, says why and returns false.
  bool act(const rules::Command& command);
  void refuse(rules::Refusal why);
  void end(rules::Outcome outcome, std::string_view reason);
  void set_options(const Options& chosen);
  void open(Panel panel, int choice = 0);
  void close_panel();

  protocol::Setup setup;
  rules::World world;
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
  /// In the order of the hero's lost lanterns.
  std::vector<Fallen> fallen;

  // No key's effect on the game depends on these, and they are not hashed.
  bool leaving = false;
  /// Lines scrolled, on a page of text.
  int scroll = 0;
  std::size_t milestones_taken = 0;
};

}  // namespace gloam::ui
