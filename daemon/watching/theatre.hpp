#pragma once

#include <map>
#include <memory>
#include <vector>

#include "daemon/watching/stage.hpp"
#include "sql/store/game_lists.hpp"

namespace gloam::daemon {

/// The stages of this node's games. One lasts while its player or a watcher is there.
class Theatre {
 public:
  Theatre(Loop& loop, const Sandbox& sandbox, Gate& gate)
      : loop_(loop), sandbox_(sandbox), gate_(gate) {}

  std::shared_ptr<Stage> present(const std::shared_ptr<LiveGame>& game);

  /// Those whose player is there, oldest game first.
  std::vector<std::shared_ptr<Stage>> live_stages() const;
  /// The one that the player touched last, in any letter case. Null if there is none.
  std::shared_ptr<Stage> stage_of(std::string_view player) const;

  void recheck_audiences(std::string_view player) const;

  /// The database lags behind the games that are played here.
  void freshen(sql::GameList& games) const;

 private:
  Loop& loop_;
  const Sandbox& sandbox_;
  Gate& gate_;
  std::map<std::int64_t, std::weak_ptr<Stage>> stages_;
};

/// How well a game would hold a stranger's eye just now.
std::int64_t drama_of(const Stage& stage);

}  // namespace gloam::daemon
