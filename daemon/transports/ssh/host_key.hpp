#pragma once

#include <string>

#include "daemon/accounts/public_keys.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// The server's Ed25519 key, made at first use.
SshKey lasting_host_key(sql::Connection& database);

/// From a file such as OpenSSH's. Throws Refusal.
SshKey parse_host_key(const std::string& text);

/// For nodes that start from now on. Returns the new key's fingerprint.
std::string replace_host_key(sql::Connection& database, const std::string& text);

}  // namespace gloam::daemon
