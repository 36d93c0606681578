#pragma once

#include "ops/cli/import/files/claims.hpp"

namespace gloam::ops {

/// Imports each player's newest recordings, of all games together, up to the quota.
void import_recordings(const FileImport& import, const Claims& claims);

}  // namespace gloam::ops
