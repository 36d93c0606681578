#pragma once

#include <optional>
#include <string_view>

#include "game/protocol/terminal/key.hpp"
#include "game/protocol/terminal/screen.hpp"

// What the lobby's pages have in common.

namespace gloam::daemon::style {

inline constexpr protocol::Style plain{.foreground = 252};
inline constexpr protocol::Style faint{.foreground = 245};
inline constexpr protocol::Style dusk{.foreground = 61};
inline constexpr protocol::Style lantern{.foreground = 214, .bold = true};
inline constexpr protocol::Style chosen{.foreground = 222, .reverse = true};
inline constexpr protocol::Style alarm{.foreground = 209, .bold = true};

inline constexpr protocol::Style talk{.foreground = 153, .background = 17};

inline constexpr int margin = 1;
/// A page has the rows from here to the two at the bottom, which hold a message and the keys.
inline constexpr int first_row = 2;
inline int page_rows(protocol::Size size) { return std::max(1, size.rows - first_row - 2); }
inline int table_rows(protocol::Size size) { return std::max(1, page_rows(size) - 1); }

void draw_frame(protocol::Screen& screen, std::string_view title, std::string_view keys,
                std::string_view name = "Gloam");
void draw_message(protocol::Screen& screen, std::string_view message);
/// Draws the screenful of `rows` that holds the selected one.
void draw_table(protocol::Screen& screen, std::string_view heading,
                const std::vector<std::string>& rows, int selected);
/// Returns the index of the row that a click is on, in a table that `draw_table` drew. It may be
/// past the last.
std::optional<int> table_row_at(protocol::Position place, protocol::Size size, int selected);

struct KeyHint {
  int column = 0;
  protocol::Key key{};
  std::string label;
};

/// Reads the hints of a page's last row, such as "Enter: dump  q: back".
std::vector<KeyHint> hints_in(std::string_view row);

/// If a game would not fit on the screen, this writes a warning and returns true.
bool warn_if_too_small(protocol::Screen& screen);

/// Where a scrolling key leads from `place`, among 0 to `last`. Empty for other keys.
std::optional<int> scrolled(protocol::Key key, int place, int last, int page_length);

bool means_back(protocol::Key key);

}  // namespace gloam::daemon::style
