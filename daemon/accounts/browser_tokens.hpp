#pragma once

#include <optional>
#include <string>

#include "daemon/base/system/peer.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::daemon {

struct RememberedBrowser {
  sql::Account account;
  std::int64_t id = 0;
  /// What the browser keeps in order to log in again.
  std::string token;
};

RememberedBrowser remember_browser(sql::Connection& database, const Peer& peer,
                                   const sql::Account& account);

/// Returns nothing if the token has ended, or never was one.
std::optional<RememberedBrowser> recognise_browser(sql::Connection& database, const Peer& peer,
                                                   const std::string& token);

/// Also ends the sessions that go by that login, on every node.
void forget_browser(sql::Connection& database, const sql::Account& account, std::int64_t id);

}  // namespace gloam::daemon
