#pragma once

#include "ops/cli/import/files/claims.hpp"

namespace gloam::ops {

/// Appends the lines that the game's log lacks, with their dumps.
void import_logs(const FileImport& import, const GameClaims& game);

}  // namespace gloam::ops
