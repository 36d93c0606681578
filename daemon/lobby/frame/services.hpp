#pragma once

#include "daemon/base/scheduling/workers.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/guests/hosting/running_guests.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/roster.hpp"
#include "daemon/play/running_games.hpp"
#include "daemon/viewing/live/live_lister.hpp"

namespace gloam::daemon {

/// The parts of the server that lobbies and commands use.
struct Services {
  /// These work for the server itself. For a client's work, use `on_behalf_of`.
  Workers workers;
  EngineArchive& archive;
  RunningGames& games;
  RunningGuests& guests;
  LiveFeeds& feeds;
  LiveLister& lister;
  Limiter& limiter;
  Roster& roster;
  std::string server_name;
  std::string news;
  std::string visitor_login;
};

}  // namespace gloam::daemon
