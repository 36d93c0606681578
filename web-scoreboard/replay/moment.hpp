#pragma once

#include <cstdint>
#include <optional>

#include "daemon/viewing/screens/timeline.hpp"
#include "web-scoreboard/http/query.hpp"

namespace gloam::web {

/// Where in a game an address points: by one of these, or else at the beginning. Whatever lies
/// past the end means the end.
struct Moment {
  /// From the parameters of these names. Throws an HttpError of 400.
  static Moment in(const Query& query);

  /// Only an engine can find a turn, so for one this is 0.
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
