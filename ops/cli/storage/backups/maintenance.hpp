#pragma once

#include <stop_token>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// Makes the scheduled backups, and removes what the retention settings no longer keep, until it
/// is stopped. Every node may run one. Returns at once if the settings ask for none of it.
void run_maintenance(const std::stop_token& stop, const Settings& settings,
                     const std::string& database_url);

}  // namespace gloam::ops
