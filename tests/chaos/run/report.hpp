#pragma once

#include "tests/chaos/run/chaos_run.hpp"

namespace gloam::chaos {

/// Returns the counts of a run as a table.
std::string describe(const Outcome& outcome, Deployment& deployment);

/// Writes the logs of PostgreSQL and the nodes into the folder.
void keep_logs(Deployment& deployment, const std::filesystem::path& folder);

}  // namespace gloam::chaos
