#pragma once

#include <string>

#include "daemon/engines/archive/engine_archive.hpp"

namespace gloam::daemon {

/// Returns one file with all that is needed to audit a closed tournament. Call it from a worker.
/// Throws Refusal.
std::string make_bundle(sql::Connection& database, const std::string& tournament);

/// Returns a name such as `winter-cup.gloam-audit.tar`.
std::string bundle_file_name(const std::string& tournament);

}  // namespace gloam::daemon
