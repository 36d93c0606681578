#pragma once

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// Exits 1 if anything is wrong, such as a database that cannot be reached.
int status_command(const Settings& settings, bool wants_json);

}  // namespace gloam::ops
