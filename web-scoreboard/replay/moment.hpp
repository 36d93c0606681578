#pragma once

#include <cstdint>
#include <optional>

#include "daemon/viewing/screens/timeline.hpp"
#include "web-scoreboard/http/query.hpp"

namespace gloam::web {

/// The place in a game that an address points to. At most one member is set, and none means the
/// beginning. A place past the end means the end.
struct Moment {
  /// Reads the parameters `turn`, `event` and `step`. Throws an HttpError of 400.
  static Moment in(const Query& query);

  /// Returns 0 for a turn, because only an engine can find one.
  int step_on(const daemon::Timeline& timeline) const;

  /// Where this turn is first reached.
  std::optional<std::int64_t> turn;
  /// Just after the event with this index.
  std::optional<std::int64_t> event;
  /// After this many keys.
  std::optional<std::int64_t> step;
};

/// The largest number that can name a moment.
inline constexpr std::int64_t latest_moment = 999'999'999;

}  // namespace gloam::web
