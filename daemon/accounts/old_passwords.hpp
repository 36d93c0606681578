#pragma once

#include <optional>
#include <string>

// The hashes of crypt(3) that come with imported accounts. They are stored inside Argon2id, with
// only what is needed to make them again from a password.

namespace gloam::daemon {

/// Whether it is a bare one that this machine can check.
bool is_old_hash(const std::string& hash);

/// The form in which it is stored. Takes as long as a login.
std::string wrap_old_hash(const std::string& hash);

/// Whether what is stored is an old hash, bare or wrapped.
bool holds_old_hash(const std::string& stored);
/// Whether, besides, nobody has logged in with it here.
bool holds_unused_old_hash(const std::string& stored);
/// Whether it is this very one. Takes as long as a login.
bool holds_this_old_hash(const std::string& stored, const std::string& hash);

/// Empty if the password is wrong. Otherwise what to store from now on, which is a hash of the
/// password itself only if the old hash has checked all of it.
std::optional<std::string> check_old_password(const std::string& stored,
                                              const std::string& password);

}  // namespace gloam::daemon
