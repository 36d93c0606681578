#pragma once

#include "ops/cli/import/files/claims.hpp"

namespace gloam::ops {

/// A folder follows the old server's save until its player has played here.
void import_saves(const FileImport& import, const GameClaims& game);

}  // namespace gloam::ops
