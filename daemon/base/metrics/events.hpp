#pragma once

#include <optional>

#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/peer.hpp"
#include "game/protocol/wire/fields.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::daemon {

// These log the events that several parts of the server share.

void log_login(const Peer& peer, std::string_view method, const sql::Account& account);
/// Only an account that exists is named, because what was typed for a name may be a password.
void log_failed_login(const Peer& peer, std::string_view method,
                      const std::optional<sql::Account>& sought);

/// Logs a login that a limit, a ban or an outage stopped, whatever its credentials were.
void log_login_refused(const Peer& peer, std::string_view reason);

/// `place` is the limiter's name for what is limited. A limit on one client adds `/CLIENT`.
void log_refusal(std::string_view place);

void log_guess_refusal(const Peer& peer, std::string_view player);
void log_queue_refusal(std::string_view queue, const std::optional<Peer>& peer,
                       std::string_view player);
void log_game_ended(std::int64_t game_id, const protocol::Fields& result);

}  // namespace gloam::daemon
