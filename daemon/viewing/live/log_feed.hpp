#pragma once

#include <tuple>

#include "daemon/viewing/live/live_feed.hpp"
#include "daemon/viewing/screens/viewer.hpp"

namespace gloam::daemon {

/// A feed whose pictures are drawn by viewing engines from the committed log. It never touches the
/// player's engine.
class LogFeed : public LiveFeed {
 public:
  using LiveFeed::LiveFeed;

  const GameSoFar* log() const override = 0;
  const std::string& player() const override { return log()->player(); }
  /// Watchers whose terminals are of about the same size share an engine. A watcher who may start
  /// no more engines gets the best running one.
  std::shared_ptr<const Picture> picture_for(FeedListener& listener, const Workers& workers,
                                             const ViewRequest& request) override;

 protected:
  /// Tells the watchers of more of the log, or of some other change if there are no events.
  void show(std::string_view encoded_events);

 private:
  /// Columns, rows and panel.
  using ViewKey = std::tuple<int, int, std::string>;

  std::shared_ptr<Viewer> start_viewer(const Workers& workers, const ViewKey& key);
  std::shared_ptr<Viewer> nearest_running(const ViewKey& wanted) const;

  std::map<ViewKey, std::weak_ptr<Viewer>> viewers_;
  Lifetime viewers_lifetime_;
};

}  // namespace gloam::daemon
