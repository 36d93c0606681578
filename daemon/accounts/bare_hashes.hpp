#pragma once

#include <stop_token>
#include <string>

namespace gloam::daemon {

/// Wraps the old hashes that an earlier release stored bare, and returns when none is left. It
/// waits for that release's nodes to stop. For a thread of its own; every node may run one.
void wrap_bare_hashes(const std::stop_token& stop, const std::string& database_url);

}  // namespace gloam::daemon
