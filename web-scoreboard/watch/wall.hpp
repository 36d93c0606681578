#pragma once

#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

inline constexpr int most_wall_tiles = 12;

/// For the partial `parts/wall`: the most dramatic live games that may be watched, as tiles that
/// scripts/wall.js animates. It needs styles/screen.css and styles/wall.css.
View wall_view(const Call& call, int most);

}  // namespace gloam::web
