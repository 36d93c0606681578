#pragma once

#include <string>

#include "game/protocol/wire/fields.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A replaced save always goes into the ledger, and a ban only if it touches a tournament.
enum class LedgerPolicy { if_it_touches_a_tournament, always };

/// Enters an act of the staff in the ledger, with the unclosed tournaments that it touches: each
/// that the account named in the field `player` has joined or is invited to, or, without that
/// field, each that is running. The fields become public, so give no address and no free text.
///
/// Call it last in the transaction of the act, since it locks the ledger.
void record_intervention(Connection& database, const std::string& kind, protocol::Fields fields,
                         LedgerPolicy entered = LedgerPolicy::if_it_touches_a_tournament);

/// Call this just before a tournament's close. It enters the bans in force that touch the
/// tournament and have no entry for it, because they are older than it or came back with a restore.
void record_standing_bans(Connection& database, const std::string& tournament);

}  // namespace gloam::sql
