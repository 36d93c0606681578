#pragma once

#include <string>

// The hashes of crypt(3), which imported accounts have until their first login.

namespace gloam::daemon {

/// Whether it is one that this machine can check.
bool is_old_hash(const std::string& hash);

bool matches_old_hash(const std::string& hash, const std::string& password);

}  // namespace gloam::daemon
