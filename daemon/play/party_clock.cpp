#include "daemon/play/party_clock.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gloam::daemon {

void PartyClock::follow(const protocol::Fields& status) {
  constexpr std::int64_t most_seconds = 3600;
  const std::chrono::seconds allowed(
      std::clamp<std::int64_t>(status.number("wait_seconds"), 0, most_seconds));
  const bool is_same_wait = allowed == allowed_ && status.text("wait") == status_.text("wait");
  status_ = status;
  allowed_ = allowed;
  if (!is_same_wait) {
    start_again();
    allowed_.count() > 0 ? timer_.start(std::chrono::seconds(1), [this] { tick(); })
                         : timer_.cancel();
  }
}

void PartyClock::tick() {
  timer_.start(std::chrono::seconds(1), [this] { tick(); });
  on_tick_();
}

std::optional<protocol::Event> PartyClock::take_time_out() {
  if (allowed_.count() == 0 || status_.number("waiting") == 0 || left().count() > 0) {
    return std::nullopt;
  }
  start_again();
  return protocol::Event{.kind = protocol::EventKind::time_out,
                         .value = static_cast<std::uint64_t>(status_.number("wait"))};
}

std::string PartyClock::words() const {
  if (allowed_.count() == 0) {
    return "";
  }
  const auto seconds =
      std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(left()).count(), 0);
  // A quick fight would otherwise flicker with a clock at every move.
  constexpr std::int64_t quiet_seconds = 2;
  const bool is_halted = status_.number("halted") != 0;
  if (!is_halted && seconds > allowed_.count() - quiet_seconds) {
    return "";
  }
  const std::int64_t halts = status_.number("halts_left");
  return fmt::format("{} {} s\n{}", is_halted ? "Halted for" : "Time-out in", seconds,
                     halts > 0 ? fmt::format("Ctrl-G halts ({} left)", halts) : "No halts left");
}

}  // namespace gloam::daemon
