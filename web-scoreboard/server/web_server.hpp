#pragma once

#include "daemon/base/loop/loop.hpp"

namespace gloam::web {

/// Serves the site for the server at the other end of the channel, until that closes it. `confine`
/// is called before any thread or engine is started, and before any client's bytes are read.
void serve_site(int channel, const daemon::Task& confine);

}  // namespace gloam::web
