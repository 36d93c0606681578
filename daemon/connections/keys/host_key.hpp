#pragma once

#include <string>
#include <vector>

#include "daemon/accounts/public_keys.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// Holds at most one key of each type, with the Ed25519 key first.
using HostKeys = std::vector<SshKey>;

/// Returns the stored keys. An Ed25519 key is made at first use, and so is an RSA key if it is
/// wanted. An ECDSA key is only ever imported.
HostKeys ensure_host_keys(sql::Connection& database, bool wants_rsa);

/// Returns the stored keys as the files that they came in.
std::vector<std::string> host_key_files(sql::Connection& database);

/// Parses the text of a private key file, such as OpenSSH's. Throws Refusal.
SshKey parse_host_key(const std::string& text);

/// Returns `ED25519`, `ECDSA` or `RSA`.
std::string host_key_type(const SshKey& key);
/// Returns the fingerprint as OpenSSH shows it, such as `SHA256:... (ED25519)`.
std::string host_key_fingerprint(const SshKey& key);

// These two affect only nodes that start afterwards. Call them in a transaction.

/// Replaces the stored key of the same type. Returns the new key's fingerprint.
std::string import_host_key(sql::Connection& database, const std::string& text);
/// Deletes all the stored host keys, and makes new ones.
HostKeys replace_host_keys(sql::Connection& database, bool wants_rsa);

}  // namespace gloam::daemon
