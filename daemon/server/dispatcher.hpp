#pragma once

#include <set>

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/lobby/frame/services.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

class Lobby;

/// Gives each caller what it asked for, which is the lobby, a game or a report, and knows who is
/// in.
class Dispatcher {
 public:
  explicit Dispatcher(const Services& services) : services_(services) {}

  /// Each terminal that it lets in is counted on `meter`, if there is one, for as long as it stays.
  Answer answer(Meter* meter = nullptr);

  /// From now on every caller is turned away. The reason is a clause.
  void close(const std::string& reason) { closed_because_ = reason; }

  const std::set<Lobby*>& lobbies() const { return lobbies_; }
  std::int64_t player_count() const;
  std::int64_t watcher_count() const;
  /// Remote commands whose output has not all been sent.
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
