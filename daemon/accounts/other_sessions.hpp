#pragma once

#include <string>

#include "daemon/terminal/caller.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// Tells one terminal's stay from every other, on any node, for as long as it lasts.
std::string session_id_of(const Caller& caller);

/// After a change of password, on every node: whoever knew the old one may be logged in.
void end_other_sessions(sql::Connection& database, const sql::Account& account,
                        const std::string& own_mark);

}  // namespace gloam::daemon
