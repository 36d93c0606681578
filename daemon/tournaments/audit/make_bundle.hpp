#pragma once

#include <string>

#include "daemon/engines/archive/engine_archive.hpp"

namespace gloam::daemon {

/// All that auditing a closed tournament takes, as one file. For a worker. Throws Refusal.
std::string make_bundle(sql::Connection& database, const std::string& tournament);

/// Such as `winter-cup.gloam-audit.tar`.
std::string bundle_file_name(const std::string& tournament);

}  // namespace gloam::daemon
