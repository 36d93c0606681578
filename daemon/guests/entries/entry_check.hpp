#pragma once

#include "daemon/guests/entries/entry.hpp"

namespace gloam::daemon {

/// Throws with the field and what is wrong with it. It looks at no file.
void check_entry(const GuestEntry& entry);

}  // namespace gloam::daemon
