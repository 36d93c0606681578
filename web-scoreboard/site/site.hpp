#pragma once

#include "daemon/loop/workers.hpp"
#include "daemon/server/server.hpp"
#include "web-scoreboard/site/quota.hpp"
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
  /// One for each viewing engine.
  Quota viewers;
  /// One for each download that starts an engine or is large.
  Quota exports;

  /// The web's own loop, on which sockets live. The parts after it are for its thread alone.
  daemon::Loop& loop;
  daemon::Workers& queries;
  Broadcasts& broadcasts;
  Porch& porch;
};

}  // namespace gloam::web
