#pragma once

#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

/// The latest verified wins, in Atom.
Response answer_wins_feed(const Call& call);

}  // namespace gloam::web
