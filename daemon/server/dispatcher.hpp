#pragma once

#include <set>

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/lobby/frame/services.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

class Lobby;

/// Gives each caller the lobby, a game or a command's output, and tracks who is connected.
class Dispatcher {
 public:
  explicit Dispatcher(const Services& services) : services_(services) {}

  /// Each admitted terminal is counted on `meter`, if there is one, while it is connected.
  LinkUserFactory answer(Meter* meter = nullptr);

  /// From now on every caller is turned away. The reason is a clause.
  void close(const std::string& reason) { closed_because_ = reason; }

  const std::set<Lobby*>& lobbies() const { return lobbies_; }
  std::int64_t player_count() const;
  std::int64_t watcher_count() const;
  /// Counts the remote commands whose output has not all been sent.
  std::int64_t report_count() const { return reports_.value(); }

 private:
  std::unique_ptr<LinkUser> receive(Link& link, const Caller& caller, Meter* meter);
  std::unique_ptr<LinkUser> serve(Link& link, const Caller& caller, Meter* meter);

  const Services& services_;
  std::set<Lobby*> lobbies_;
  Meter reports_;
  std::string closed_because_;
};

}  // namespace gloam::daemon
