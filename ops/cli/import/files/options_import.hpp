#pragma once

#include "ops/cli/import/files/claims.hpp"

namespace gloam::ops {

/// Options follow the old server's until their player has edited or played with them here.
void import_options(const FileImport& import, const GameClaims& game);

}  // namespace gloam::ops
