#include "daemon/viewing/live/delayed_feed.hpp"

#include <utility>

namespace gloam::daemon {

DelayedFeed::DelayedFeed(const FeedContext& context, std::shared_ptr<LiveFeed> live,
                         std::chrono::seconds delay)
    : LogFeed(context, {live->id().game, true}),
      live_(std::move(live)),
      delay_(delay),
      shown_{.engine = live_->log()->engine,
             .setup = live_->log()->setup,
             .survey = LogSurvey(),
             .is_withheld = true},
      timer_(context.loop) {
  catch_up();
}

std::shared_ptr<LiveFeed> DelayedFeed::with_delay(std::optional<std::chrono::seconds> delay) {
  if (!delay) {
    return live_;
  }
  if (std::exchange(delay_, *delay) != *delay) {
    show({});
  }
  return shared_from_this();
}

void DelayedFeed::catch_up() {
  timer_.start(std::chrono::milliseconds(50), [this] { catch_up(); });
  const std::string_view whole = live_->log()->encoded_log;
  if (read_bytes_ < whole.size()) {
    line_.add(whole.substr(std::exchange(read_bytes_, whole.size())));
  }
  const std::string due = line_.take_older_than(delay_);
  shown_.encoded_log += due;
  shown_.survey->extend(due);
  const Presence live = live_->presence();
  const Presence shown = line_.shows_ending(live == Presence::over)      ? Presence::over
                         : line_.shows_player(live == Presence::playing) ? Presence::playing
                                                                         : Presence::left;
  if (!due.empty()) {
    show(due);
  }
  if (std::exchange(presence_, shown) != shown) {
    show({});
  }
}

}  // namespace gloam::daemon
