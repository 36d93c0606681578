#pragma once

#include "daemon/games/live_game.hpp"
#include "daemon/playback/viewer.hpp"
#include "daemon/watching/stage.hpp"

namespace gloam::daemon {

/// The stage of one of Gloam's own games. It reads the committed log, and never touches the
/// player's engine.
class LogStage : public Stage {
 public:
  using Stage::Stage;

  /// What this stage's watchers are shown.
  virtual const GameSoFar& so_far() const = 0;
  const std::string& player() const override { return so_far().setup.player; }
  bool is_withheld() const override { return so_far().is_withheld; }

  /// Watchers whose terminals are of about one size share an engine. One who may start no more
  /// engines gets the best of those that run. Throws Refusal.
  std::shared_ptr<const Viewer> look(Spectator& watcher, const Workers& workers,
                                     protocol::Size size, const std::string& panel);

 protected:
  /// Tells the watchers of more of the log, or with none of some other change.
  void show(std::string_view encoded_events);

 private:
  std::shared_ptr<Viewer> start_viewer(const Workers& workers, const ViewKey& key);
  std::optional<ViewKey> nearest_running(const ViewKey& wanted) const;

  std::map<ViewKey, std::weak_ptr<Viewer>> viewers_;
  Lifetime viewers_lifetime_;
};

}  // namespace gloam::daemon
