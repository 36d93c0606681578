#pragma once

#include <functional>

#include "daemon/base/scheduling/workers.hpp"
#include "daemon/base/system/reloadable.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/server/site/server_facts.hpp"
#include "web-scoreboard/frame/site_settings.hpp"
#include "web-scoreboard/node/node_channel.hpp"

namespace gloam::web {

struct SiteWatching;

class Templates;
class VerifierProgram;

/// What every route may use. Unless it says otherwise, a part is for any thread.
struct Site {
  const daemon::Reloadable<daemon::ServerFacts>& facts;
  daemon::EngineArchive& archive;
  const NodeChannel& node;
  VerifierProgram& verifier;
  const daemon::Reloadable<SiteSettings>& settings;
  const Templates& templates;

  daemon::Limiter& limiter;

  daemon::Workers workers;

  /// The loop on which sockets live. The parts after it are for its thread alone.
  daemon::Loop& loop;
  SiteWatching& watching;
  std::function<bool()> is_serving;
};

}  // namespace gloam::web
