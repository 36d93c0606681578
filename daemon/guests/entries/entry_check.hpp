#pragma once

#include <stdexcept>

#include "daemon/guests/entries/entry.hpp"

namespace gloam::daemon {

/// What is wrong with an entry, and in which field, such as `uid` or `import.saves`.
struct EntryFault : std::runtime_error {
  EntryFault(std::string_view field_name, const std::string& words)
      : std::runtime_error(words), field(field_name) {}

  std::string field;
};

/// Throws EntryFault. It does not look at the file system.
void check_entry(const GuestEntry& entry);

}  // namespace gloam::daemon
