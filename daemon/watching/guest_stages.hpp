#pragma once

#include <map>

#include "daemon/watching/guest_stage.hpp"

namespace gloam::daemon {

/// The stages of guest games at this node. One lasts while its sitting or a watcher is here.
class GuestStages {
 public:
  GuestStages(const House& house, const Workers& workers)
      : house_(house), follower_(workers, Lane::terminal_polls) {}

  /// For a sitting that begins at this node.
  std::shared_ptr<GuestStage> present(std::int64_t sitting_id, const std::string& player,
                                      const std::string& title);
  /// Wherever it runs. The caller decides who may watch.
  std::shared_ptr<GuestStage> stage_of(std::int64_t sitting_id, const std::string& player);

  /// Null if it has none.
  std::shared_ptr<GuestStage> find(std::int64_t sitting_id) const;
  std::vector<std::shared_ptr<GuestStage>> all();

 private:
  const House& house_;
  ScreenFollower follower_;
  std::map<std::int64_t, std::weak_ptr<GuestStage>> stages_;
};

}  // namespace gloam::daemon
