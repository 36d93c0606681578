#pragma once

#include <memory>

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"

namespace gloam::daemon {

/// The players whom an account follows, with those who are playing first.
std::unique_ptr<Page> friends_page(Session& session, const ViewingParts& viewing);

}  // namespace gloam::daemon
