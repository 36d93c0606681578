#pragma once

#include "daemon/guests/hosting/running_guests.hpp"
#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"

namespace gloam::daemon {

/// The guest games of this node, each with a menu of its own.
std::unique_ptr<Page> guest_games_page(Session& session, const ViewingParts& viewing,
                                       const RunningGuests& guests);

std::unique_ptr<Page> guest_game_page(Session& session, const ViewingParts& viewing,
                                      const RunningGuests& guests, const GuestEntry& entry);

/// Names the guest games in few enough characters for the front page.
std::string guests_remark(const std::vector<GuestEntry>& entries);

}  // namespace gloam::daemon
