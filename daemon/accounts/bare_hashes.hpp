#pragma once

#include <stop_token>
#include <string>

namespace gloam::daemon {

/// Wraps the imported hashes that an earlier release stored unwrapped, and returns when none is
/// left. It waits for that release's nodes to stop, so give it a thread. Every node may run it.
void wrap_bare_hashes(const std::stop_token& stop, const std::string& database_url);

}  // namespace gloam::daemon
