#pragma once

#include "daemon/guests/sandbox/guest_sandbox.hpp"
#include "sql/store/guests/guest_recordings.hpp"

// These functions wait for a sandbox to finish, so they must not be called on the loop.

namespace gloam::daemon {

/// Checks that the entry's sandbox can be made and has its program, and runs its `prepare`. Throws
/// with the cause.
void check_in_sandbox(const GuestSandbox& sandbox, const GuestPaths& places,
                      const GuestEntry& entry);

/// Returns compressed chunks. Throws Refusal.
std::vector<sql::RecordingChunk> convert_ttyrec_in_sandbox(const GuestSandbox& sandbox,
                                                           const std::string& game,
                                                           const std::string& ttyrec);

}  // namespace gloam::daemon
