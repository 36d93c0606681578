#pragma once

#include "daemon/viewing/live/live_feeds.hpp"
#include "web-scoreboard/watch/encoded_picture.hpp"
#include "web-scoreboard/watch/live_wall.hpp"
#include "web-scoreboard/watch/player_tracker.hpp"

namespace gloam::web {

/// What the pages that show live games share, on the site's loop.
struct SiteWatching {
  SiteWatching(const daemon::Workers& workers, daemon::EngineArchive& archive,
               daemon::Limiter& limiter, const daemon::Overload& overload)
      : feeds(workers, archive, limiter, overload,
              {.polls = daemon::Lane::site_polls, .checks = daemon::Lane::pages}),
        tracker(workers),
        wall(workers, feeds) {}

  daemon::LiveFeeds feeds;
  EncodedPictures pictures;
  PlayerTracker tracker;
  LiveWall wall;
};

}  // namespace gloam::web
