#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "game/protocol/log/event.hpp"

namespace gloam::daemon {

/// The points of a log at which a replay stops: after each key that counts, a time-out and a forced
/// end.
class Timeline {
 public:
  struct Step {
    /// Names the key, or whatever else a guest game was given. It is empty for a forced end.
    std::string name() const;

    /// The number of events that have been applied after this step.
    std::uint32_t position = 0;
    /// The recorded time since the step before, clamped to between 20 ms and 2 s.
    std::chrono::duration<int, std::milli> pause{};
    std::optional<protocol::Key> key;
    bool is_time_out = false;
    /// The value of an `input` event.
    std::optional<std::uint64_t> input;
  };

  explicit Timeline(const protocol::Log& log) { append(log); }
  /// Reads the log in one pass, and keeps no events. Throws FormatError.
  explicit Timeline(std::string_view encoded_log);

  void append(const protocol::Log& events);

  const std::vector<Step>& steps() const { return steps_; }
  int length() const { return static_cast<int>(steps_.size()); }
  /// How many steps the first `position` events hold.
  int steps_within(std::int64_t position) const;
  /// How many steps lead up to and include the event with this index.
  int steps_through(std::int64_t event) const;
  /// The position after this many steps, or the nearest that there is.
  std::uint32_t position_after(int steps) const;

 private:
  void add(const protocol::Event& event);

  std::vector<Step> steps_;
  std::uint32_t event_count_ = 0;
  std::int64_t waited_cs_ = 0;
};

}  // namespace gloam::daemon
