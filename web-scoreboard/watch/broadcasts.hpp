#pragma once

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/loop/workers.hpp"
#include "web-scoreboard/site/quota.hpp"

namespace gloam::web {

/// The live games that browsers are watching, each with one viewing engine for all of them.
class Broadcasts {
 public:
  Broadcasts(daemon::Loop& loop, daemon::Workers& queries, daemon::EngineArchive& archive,
             const Quota& viewers);
  Broadcasts(const Broadcasts&) = delete;
  Broadcasts& operator=(const Broadcasts&) = delete;
  ~Broadcasts();
};

}  // namespace gloam::web
