#pragma once

#include <string>
#include <vector>

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui::panels {

// What the panels are built from. Text between backticks in a hint is a key.

struct Frame {
  std::string title;
  /// Shown at the right of the top border.
  std::string note;
  /// Shown on the bottom border, unless there is a notice to show there.
  std::string hints;
};

inline constexpr int narrow_page = 80;
inline constexpr int wide_page = 140;

/// Frames the pane, and returns the room within.
Pane open_box(const Pane& pane, const Frame& frame);
/// Blanks the screen, frames a page in its middle, and returns the room within.
Pane open_page(const Pane& whole, const Session& session, const Frame& frame,
               int most_width = wide_page);

struct Row {
  /// The key that names it, or 0.
  char letter = 0;
  std::string text;
  Style style = styles::text;
  /// Shown in a column of its own.
  std::string note;
  /// Shown at the right edge.
  std::string tag;
  bool is_heading = false;
};

/// Scrolls to keep the chosen row in sight. Headings are not counted in `chosen`.
void draw_rows(const Pane& pane, const std::vector<Row>& rows, int chosen);
/// Also draws the chosen row's details, beside the list if there is room and otherwise below it.
void draw_rows(const Pane& pane, const std::vector<Row>& rows, int chosen,
               const std::vector<Message>& details, int detail_rows);

std::vector<Message> lines_of(const std::vector<Message>& paragraphs, int width);
/// Draws from line `first`, or earlier if that fills the pane. The pane must have a border round
/// it.
void draw_lines(const Pane& pane, const std::vector<Message>& lines, int first = 0);
/// Draws marks on the right border, for a pane that shows `length` lines from `first`.
void draw_scroll_marks(const Pane& pane, int first, int length);
void draw_rule(const Pane& pane, int y);
/// Draws a prompt with the typed text, above a line. Returns the room below.
Pane draw_search_line(const Pane& pane, std::string_view prompt, const Session& session);

/// Returns the action's key, between backticks.
std::string key_hint(const Session& session, Action action);
/// Returns "`F1`-`F8`".
std::string hotbar_hint(const Session& session);
/// Returns the key of the shortcut's place on the hotbar, or an empty string.
std::string hotbar_key_of(const Session& session, Shortcut shortcut);
/// Adds a capital and a full stop.
std::string as_sentence(const std::string& phrase);

/// Keeps the chosen row's details for a caption or a screen reader.
void note_details(const Pane& pane, const std::vector<Message>& details);

}  // namespace gloam::ui::panels
