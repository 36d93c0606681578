#pragma once

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/games/game_hall.hpp"
#include "daemon/guests/hosting/guest_hall.hpp"
#include "daemon/limits/gate.hpp"
#include "daemon/lobby/roster.hpp"
#include "daemon/scheduling/workers.hpp"
#include "daemon/watching/theatre.hpp"

namespace gloam::daemon {

/// The parts of the server that lobbies and commands use.
struct Services {
  Loop& loop;
  /// The server's own. Work for a client is done on its behalf.
  Workers workers;
  EngineArchive& archive;
  GameHall& hall;
  GuestHall& guests;
  Theatre& theatre;
  Gate& gate;
  Roster& roster;
  std::string server_name;
  std::string news;
  std::string guest_login;
};

}  // namespace gloam::daemon
