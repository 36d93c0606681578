#pragma once

#include <array>
#include <optional>

#include "daemon/guests/entries/entry.hpp"
#include "ops/cli/import/old_server/old_file.hpp"

namespace gloam::ops {

/// Such as {3, 6, 6}.
using NetHackVersion = std::array<int, 3>;

/// Searches the entry's program for its version text, without running it. Empty if it has none.
std::optional<NetHackVersion> hosted_nethack_version(const daemon::GuestEntry& entry);

/// Throws Refusal, naming both versions, if the save's header shows that the hosted NetHack would
/// discard it.
void check_nethack_save(OldFile save, const NetHackVersion& hosted);

}  // namespace gloam::ops
