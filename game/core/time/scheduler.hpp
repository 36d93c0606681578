#pragma once

#include <array>
#include <bitset>
#include <cstdint>

#include "game/core/values/fixed_list.hpp"
#include "game/core/values/hasher.hpp"

namespace gloam::core {

using Handle = int;

/// Says who acts next. The earliest tick goes first, and on a tie the lowest handle.
class Scheduler {
 public:
  static constexpr int capacity = 72;
  /// The handles for which time passes.
  using Running = std::bitset<capacity>;

  int now() const { return now_; }
  bool contains(Handle handle) const { return index_of(handle) >= 0; }
  /// Returns the ticks until the handle's appointment, or -1 if it has none.
  int delay_of(Handle handle) const;
  /// Returns the ticks that have passed for the handle.
  int time_of(Handle handle) const { return now_ - ticks_missed_[handle]; }

  /// Replaces the handle's earlier appointment, if it has one.
  void schedule(Handle handle, int delay_ticks);
  void remove(Handle handle);
  /// Stretches or shrinks what is left of a wait, after a change of speed.
  void rescale(Handle handle, int old_speed, int new_speed);

  /// Moves time on to the next appointment, which stays until it is replaced or removed.
  /// There must be one. Handles that are not running keep what is left of their waits.
  Handle advance(const Running& running = ~Running());

  void hash_into(Hasher& hasher) const;

 private:
  struct Appointment {
    int tick = 0;
    Handle handle = 0;
  };

  int index_of(Handle handle) const;

  int now_ = 0;
  FixedList<Appointment, capacity> appointments_;
  std::array<int, capacity> ticks_missed_{};
};

}  // namespace gloam::core
