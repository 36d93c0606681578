#pragma once

#include <optional>
#include <string>

// Imported accounts come with "old" hashes, made by crypt(3). Each is stored wrapped in Argon2id,
// with only what is needed to compute it again from a password.

namespace gloam::daemon {

/// Whether the text is an unwrapped old hash that this machine can check.
bool is_old_hash(const std::string& hash);

/// Returns the form in which the hash is stored. Takes as long as a login.
std::string wrap_old_hash(const std::string& hash);

/// Whether what is stored is an old hash, bare or wrapped.
bool holds_old_hash(const std::string& stored);
/// Whether what is stored is an old hash with which nobody has logged in here.
bool holds_unused_old_hash(const std::string& stored);
/// Whether what is stored is this hash, bare or wrapped. Takes as long as a login.
bool holds_this_old_hash(const std::string& stored, const std::string& hash);

/// Returns nothing if the password is wrong. Otherwise returns what to store from now on, which is
/// a hash of the password itself only if the old hash has checked the whole password.
std::optional<std::string> check_old_password(const std::string& stored,
                                              const std::string& password);

}  // namespace gloam::daemon
