#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// Whether the panel takes the whole screen. The others leave the play screen in sight.
constexpr bool covers_screen(Panel panel) { return panel >= Panel::pack; }

/// Draws the open panel. Pass the whole screen if the panel covers it. Otherwise pass the map's
/// pane, after drawing the map, and the panel's box is added if it has one.
void draw_panel(const Pane& pane, const Session& session);

inline constexpr int choices_height = 13;
/// The first screen's backgrounds and peoples, in 80 columns and `choices_height` rows.
void draw_choices(const Pane& pane, const Session& session);

/// The bottom row of the play screen and of the first: a question, or why the last key did less
/// than was asked, or else hints from the current bindings.
void draw_prompt(const Pane& row, const Session& session);

/// The keys of the map, with those that are worth pressing now first. They have no place on the
/// screen.
std::vector<Hotspot> hints_for_pad(const Session& session);

/// What to show in place of the messages while examining, aiming or surveying. Otherwise empty.
std::vector<Message> panel_paragraphs(const Session& session);

/// What the open panel adds to the map.
struct Highlights {
  /// The cell to keep in view and put the terminal's cursor on, in place of the player's.
  std::optional<core::Point> cursor;
  /// What the aimed shot or spell would touch.
  core::CellSet hit;
  /// The way that travel would take to the cursor.
  core::CellSet route;
  /// Excluded from travel. These are given with no panel open too.
  core::CellSet excluded;
  /// The cells that the party's members have marked.
  core::CellSet pointed_out;
  /// The cursor is where the shot or spell cannot be aimed.
  bool is_refused = false;
};

Highlights highlights_of(const Session& session);

// These pages are for onlookers. Each takes the whole screen.
void draw_sheet_page(const Pane& whole, const Session& session);
void draw_pack_page(const Pane& whole, const Session& session);

}  // namespace gloam::ui
