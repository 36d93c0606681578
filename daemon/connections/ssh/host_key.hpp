#pragma once

#include <string>
#include <vector>

#include "daemon/accounts/public_keys.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// At most one of each type, with the Ed25519 key first.
using HostKeys = std::vector<SshKey>;

/// The stored ones. An Ed25519 key is made at first use, and so is an RSA key if it is wanted. An
/// ECDSA key is only ever imported.
HostKeys lasting_host_keys(sql::Connection& database, bool wants_rsa);

/// From a file such as OpenSSH's. Throws Refusal.
SshKey parse_host_key(const std::string& text);

/// `ED25519`, `ECDSA` or `RSA`.
std::string host_key_type(const SshKey& key);
/// As OpenSSH shows it, such as `SHA256:... (ED25519)`.
std::string host_key_fingerprint(const SshKey& key);

// These two are for nodes that start from now on. Call them in a transaction.

/// It takes the place of the key of its type. Returns its fingerprint.
std::string import_host_key(sql::Connection& database, const std::string& text);
/// Forgets them all, and makes new ones.
HostKeys replace_host_keys(sql::Connection& database, bool wants_rsa);

}  // namespace gloam::daemon
