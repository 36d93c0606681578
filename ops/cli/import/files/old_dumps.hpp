#pragma once

#include "daemon/guests/results/result_line.hpp"
#include "ops/cli/import/files/file_import.hpp"

namespace gloam::ops {

/// Returns nothing if the old server has no usable dump for the result. An unusable one is
/// reported.
std::optional<std::string> old_dump_of(const FileImport& import, const daemon::GuestEntry& entry,
                                       const daemon::ResultLine& line);

}  // namespace gloam::ops
