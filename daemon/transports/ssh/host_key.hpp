#pragma once

#include <string>

#include "daemon/accounts/public_keys.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// The server's Ed25519 key, made at first use and the same ever after.
SshKey lasting_host_key(sql::Connection& database);

}  // namespace gloam::daemon
