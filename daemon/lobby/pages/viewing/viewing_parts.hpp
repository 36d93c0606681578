#pragma once

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/viewing/live/live_lister.hpp"

namespace gloam::daemon {

/// What the pages that show games use. The lists that lead to those pages pass it on.
struct ViewingParts {
  LiveFeeds& feeds;
  LiveLister& lister;
  EngineArchive& archive;
  const GuestCatalogue& catalogue;
  Limiter& limiter;
};

}  // namespace gloam::daemon
