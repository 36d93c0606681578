#pragma once

#include <string>
#include <vector>

#include "game/protocol/terminal/screen.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// Neighbouring cells that look alike.
struct Run {
  /// UTF-8, a character for each cell.
  std::string text;
  /// Classes of /assets/palette.css, such as "f214 b17 bold". Reversal has been applied.
  std::string classes;
  bool operator==(const Run&) const = default;
};

std::vector<Run> runs_of(const protocol::Screen& screen, int row);

/// For the partial `parts/screen`, which needs no script.
View screen_view(const protocol::Screen& screen);

/// The text of /assets/palette.css.
std::string palette_css();

}  // namespace gloam::web
