#pragma once

#include <memory>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/page.hpp"
#include "daemon/play/open_game.hpp"

namespace gloam::daemon {

/// Lists the account's invitations and unfinished party games, and lets it invite others.
std::unique_ptr<Page> party_page(Session& session, const EngineArchive& archive);

/// Waits until the party that the request names has gathered, and then plays its game.
std::unique_ptr<Page> gathering_page(Session& session, EngineArchive& archive, Limiter& limiter,
                                     PlayRequest request);

}  // namespace gloam::daemon
