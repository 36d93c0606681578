#pragma once

#include "daemon/limits/gate.hpp"
#include "daemon/scheduling/workers.hpp"
#include "daemon/server/server.hpp"
#include "web-scoreboard/site/site_settings.hpp"

namespace gloam::web {

class Broadcasts;
class Porch;
class Templates;

/// What every route may use. Unless it says otherwise, a part is for any thread.
struct Site {
  /// Its loop, gate and answer belong to the players' thread.
  daemon::Premises premises;
  SiteSettings settings;
  const Templates& templates;
  /// The site's own.
  daemon::Gate& gate;
  /// The server's own, whose answers come on the web's loop.
  daemon::Workers workers;

  /// The web's own loop, on which sockets live. The parts after it are for its thread alone.
  daemon::Loop& loop;
  Broadcasts& broadcasts;
  Porch& porch;
};

}  // namespace gloam::web
