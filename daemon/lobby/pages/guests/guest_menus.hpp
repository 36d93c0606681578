#pragma once

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// The guest games of this node, each with a menu of its own.
std::unique_ptr<Page> guest_games_page(Session& session);

/// Names the guest games in few enough characters for the front page.
std::string guests_remark(const Session& session);

}  // namespace gloam::daemon
