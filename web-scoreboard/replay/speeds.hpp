#pragma once

#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// The `speeds` of the partial `replay/player`.
Views replay_speed_views();

}  // namespace gloam::web
