#pragma once

#include <functional>

#include "daemon/guests/engine/life/life.hpp"

namespace gloam::guest_engine {

/// A viewer's log. A running game cannot be copied, so going back means replaying from the start of
/// a sitting. The latest screens are kept, so that a few steps back cost nothing.
class SeekableLog {
 public:
  /// `restart` makes `life` a new one.
  SeekableLog(std::optional<Life>& life, std::function<void()> restart)
      : life_(life), restart_(std::move(restart)) {}

  void append(std::string_view encoded_events);
  std::uint32_t length() const { return static_cast<std::uint32_t>(log_.size()); }

  /// Goes towards what the player saw before pressing the key that follows that many events.
  /// Returns whether it has arrived. `apply` must give an event to the life.
  bool seek(std::uint32_t position, const std::function<void(const protocol::Event&)>& apply);
  /// The number of events behind `screen`.
  std::uint32_t position() const { return position_; }
  const protocol::Screen& screen() const;

 private:
  bool is_before_key(std::uint32_t position) const;
  void go_back_to(std::uint32_t goal);

  std::optional<Life>& life_;
  std::function<void()> restart_;
  protocol::Log log_;
  std::uint32_t position_ = 0;
  /// These two are by position. The states are from between sittings.
  std::map<std::uint32_t, std::string> states_;
  std::map<std::uint32_t, protocol::Screen> screens_;
  std::size_t state_bytes_ = 0;
};

}  // namespace gloam::guest_engine
