#pragma once

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// The guest games of this node, each with a menu of its own.
std::unique_ptr<Page> guest_games_page(Visit& visit);

/// Short enough for the front page.
std::string guests_remark(const Visit& visit);

}  // namespace gloam::daemon
