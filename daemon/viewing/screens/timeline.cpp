#include "daemon/viewing/screens/timeline.hpp"

#include <algorithm>
#include <utility>

#include "daemon/terminal/guest_events.hpp"

namespace gloam::daemon {

std::string Timeline::Step::name() const {
  return key ? protocol::name(*key) : input ? name_of_input(*input) : is_time_out ? "(time)" : "";
}

Timeline::Timeline(std::string_view encoded_log) {
  for (protocol::Reader in(encoded_log); !in.empty();) {
    add(protocol::read_event({in, in, in, in}));
  }
}

void Timeline::append(const protocol::Log& events) {
  for (const protocol::Event& event : events) {
    add(event);
  }
}

void Timeline::add(const protocol::Event& event) {
  using protocol::EventKind;
  // Keys that came in one batch have no delay between them, and each should still be seen.
  constexpr std::int64_t shortest_cs = 2;
  constexpr std::int64_t longest_cs = 200;
  ++event_count_;
  waited_cs_ += event.delay_cs;
  if (event.kind == EventKind::key || event.kind == EventKind::time_out ||
      event.kind == EventKind::input || event.kind == EventKind::forced_end) {
    const std::int64_t pause_cs = std::clamp(std::exchange(waited_cs_, 0), shortest_cs, longest_cs);
    steps_.push_back({event_count_, std::chrono::milliseconds(10 * pause_cs),
                      event.kind == EventKind::key ? std::optional(event.key()) : std::nullopt,
                      event.kind == EventKind::time_out,
                      event.kind == EventKind::input ? std::optional(event.value) : std::nullopt});
  } else if (event.voids_all_since()) {
    steps_.erase(std::ranges::upper_bound(steps_, event.value, {}, &Step::position), steps_.end());
  } else if (event.kind == EventKind::voided) {
    const auto step = std::ranges::lower_bound(steps_, event.value + 1, {}, &Step::position);
    if (step != steps_.end() && step->position == event.value + 1) {
      steps_.erase(step);
    }
  }
}

int Timeline::steps_within(std::int64_t position) const {
  return static_cast<int>(std::ranges::upper_bound(steps_, position, {}, &Step::position) -
                          steps_.begin());
}

int Timeline::steps_through(std::int64_t event) const {
  return steps_within(std::min<std::int64_t>(event, protocol::most_events) + 1);
}

std::uint32_t Timeline::position_after(int steps) const {
  const int count = std::clamp(steps, 0, length());
  return count == 0 ? 0 : steps_[count - 1].position;
}

}  // namespace gloam::daemon
