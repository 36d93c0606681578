#pragma once

#include "daemon/guests/entries/entry.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::ops {

/// Makes the game known to a database on which no node has hosted it yet.
void announce_entry(sql::Connection& database, const daemon::GuestEntry& entry);

}  // namespace gloam::ops
