#pragma once

#include "daemon/connections/server/terminal_server.hpp"
#include "daemon/guests/hosting/running_guests.hpp"
#include "daemon/lobby/frame/lobby_talk.hpp"
#include "daemon/lobby/frame/roster.hpp"
#include "daemon/play/running_games.hpp"
#include "daemon/viewing/live/live_feeds.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// Carries out this node's part of a notice from any node or command.
struct NoticeHandler {
  void act_on(const sql::Notice& notice) const;

  Workers workers;
  EngineArchive& archive;
  RunningGames& games;
  RunningGuests& guests;
  LiveFeeds& feeds;
  Limiter& limiter;
  Roster& roster;
  LobbyTalk& talk;
  TerminalServer& terminals;
};

}  // namespace gloam::daemon
