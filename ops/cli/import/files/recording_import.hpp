#pragma once

#include "ops/cli/import/files/claims.hpp"

namespace gloam::ops {

/// Each player's newest, of all games together, as far as the quota goes.
void import_recordings(const FileImport& import, const Claims& claims);

}  // namespace gloam::ops
