#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "daemon/terminal/link.hpp"
#include "sql/store/accounts.hpp"

namespace gloam::daemon {

/// What a transport has learnt of a client by the time it asks for something.
struct Caller {
  /// Empty for a guest.
  std::optional<sql::Account> account;
  /// Empty if it asked for none.
  std::optional<TerminalKind> terminal;
  /// Empty for the lobby.
  std::string command;
};

/// Makes whatever serves a caller. It may write to the link, and close it, at once.
using Answer = std::function<std::unique_ptr<LinkUser>(Link&, const Caller&)>;

}  // namespace gloam::daemon
