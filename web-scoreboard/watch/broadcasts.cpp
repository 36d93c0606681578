#include "web-scoreboard/watch/broadcasts.hpp"

namespace gloam::web {

Broadcasts::Broadcasts(daemon::Loop& /*loop*/, daemon::Workers& /*queries*/,
                       daemon::EngineArchive& /*archive*/, const Quota& /*viewers*/) {}
Broadcasts::~Broadcasts() = default;

}  // namespace gloam::web
