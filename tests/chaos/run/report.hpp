#pragma once

#include "tests/chaos/run/chaos_run.hpp"

namespace gloam::chaos {

/// Returns the counts of a run as a table.
std::string describe(const Outcome& outcome, Estate& estate);

/// Writes the logs of PostgreSQL and the nodes into the folder.
void keep_logs(Estate& estate, const std::filesystem::path& folder);

}  // namespace gloam::chaos
