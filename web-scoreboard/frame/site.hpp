#pragma once

#include "daemon/base/scheduling/workers.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/server/server_facts.hpp"
#include "daemon/viewing/recordings/recording.hpp"
#include "web-scoreboard/frame/site_settings.hpp"

namespace gloam::web {

struct SiteWatching;
class BrowserSessions;
class Templates;

/// What every route may use. Unless it says otherwise, a part is for any thread.
struct Site {
  daemon::ServerFacts facts;
  daemon::EngineArchive& archive;
  daemon::TtyrecConverter convert_ttyrec;
  SiteSettings settings;
  const Templates& templates;
  /// The site's own limiter, separate from that of the terminals.
  daemon::Limiter& limiter;
  /// The server's workers. Their answers come on the web's loop.
  daemon::Workers workers;

  /// The web's own loop, on which sockets live. The parts after it are for its thread alone.
  daemon::Loop& loop;
  SiteWatching& watching;
  BrowserSessions& browser_sessions;
};

}  // namespace gloam::web
