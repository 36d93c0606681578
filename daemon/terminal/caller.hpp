#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "daemon/base/scheduling/requester.hpp"
#include "daemon/base/system/peer.hpp"
#include "daemon/terminal/link.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::daemon {

/// What a transport has learnt of a client by the time it asks for something.
struct Caller {
  Requester requester() const { return {.peer = peer, .account = account ? account->name : ""}; }

  Peer peer;
  bool is_encrypted = false;
  /// Empty for a visitor.
  std::optional<sql::Account> account;
  /// A key that the client proved to hold, and that its account does not have yet.
  std::string proved_key;
  /// Empty, or in dgamelaunch's form, `NAME:PASSWORD`.
  std::string automatic_login;
  /// Empty if the client asked for no terminal.
  std::optional<TerminalKind> terminal;
  /// The SSH command. Empty if the client wants the lobby.
  std::string command;
  /// What the site's page said as it connected. See docs/reference/site.md.
  protocol::Fields page;
  /// The browser's remembered login that this session goes by, or 0.
  std::int64_t browser_login = 0;
};

/// Makes the object that serves a caller. It may write to the link, and close it, at once.
using LinkUserFactory = std::function<std::unique_ptr<LinkUser>(Link&, const Caller&)>;

}  // namespace gloam::daemon
