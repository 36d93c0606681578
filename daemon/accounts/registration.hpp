#pragma once

#include <string>

#include "daemon/base/system/peer.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::daemon {

// These throw Refusal.

/// Checks that a stranger may take the name. The operator is not bound by this.
void check_name_is_open(sql::Connection& database, const std::string& name);

sql::Account register_visitor(sql::Connection& database, const Peer& peer, const std::string& name,
                              const std::string& password);

}  // namespace gloam::daemon
