#pragma once

#include <set>

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/lobby/commands/command_runner.hpp"
#include "daemon/lobby/lobby.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

/// Gives each caller the lobby, a game or a command's output, and tracks who is connected.
class Dispatcher {
 public:
  Dispatcher(Lobby::Parts lobby_parts, CommandRunner::Parts command_parts)
      : lobby_parts_(std::move(lobby_parts)), command_parts_(std::move(command_parts)) {}

  LinkUserFactory answer();

  /// From now on every caller is turned away. The reason is a clause.
  void close(const std::string& reason) { closed_because_ = reason; }

  const std::set<Lobby*>& lobbies() const { return lobbies_; }
  std::int64_t player_count() const;
  std::int64_t watcher_count() const;
  /// Counts the remote commands whose output has not all been sent.
  std::int64_t report_count() const { return reports_.value(); }

 private:
  std::unique_ptr<LinkUser> receive(Link& link, const Caller& caller);
  std::unique_ptr<LinkUser> serve(Link& link, const Caller& caller);

  Lobby::Parts lobby_parts_;
  CommandRunner::Parts command_parts_;
  std::set<Lobby*> lobbies_;
  std::shared_ptr<SharedScreens> screens_ = std::make_shared<SharedScreens>();
  Meter reports_;
  std::string closed_because_;
};

}  // namespace gloam::daemon
