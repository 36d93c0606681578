#pragma once

#include <string>

#include "daemon/terminal/caller.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// Returns an id that no other session on any node has while this session lasts.
std::string session_id_of(const Caller& caller);

/// Ends them on every node, since whoever knew the old password may still be logged in.
void end_other_sessions(sql::Connection& database, const sql::Account& account,
                        const std::string& own_session_id);

}  // namespace gloam::daemon
