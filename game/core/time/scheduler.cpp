#include "game/core/time/scheduler.hpp"

#include <limits>

namespace gloam::core {

int Scheduler::index_of(Handle handle) const {
  for (int index = 0; index < appointments_.size(); ++index) {
    if (appointments_[index].handle == handle) {
      return index;
    }
  }
  return -1;
}

void Scheduler::schedule(Handle handle, int delay_ticks) {
  if (const int index = index_of(handle); index >= 0) {
    appointments_[index].tick = now_ + delay_ticks;
  } else {
    appointments_.push_back({now_ + delay_ticks, handle});
  }
}

void Scheduler::remove(Handle handle) {
  if (const int index = index_of(handle); index >= 0) {
    appointments_.erase(index);
  }
}

void Scheduler::rescale(Handle handle, int old_speed, int new_speed) {
  if (const int index = index_of(handle); index >= 0) {
    int& tick = appointments_[index].tick;
    tick = now_ + (tick - now_) * old_speed / new_speed;
  }
}

int Scheduler::delay_of(Handle handle) const {
  const int index = index_of(handle);
  return index < 0 ? -1 : appointments_[index].tick - now_;
}

Handle Scheduler::advance(const Running& running) {
  Appointment next{.tick = std::numeric_limits<int>::max()};
  for (const Appointment& other : appointments_) {
    if ((other.tick < next.tick || (other.tick == next.tick && other.handle < next.handle)) &&
        running[other.handle]) {
      next = other;
    }
  }
  const int passed = next.tick - now_;
  now_ = next.tick;
  if (passed > 0 && !running.all()) {
    for (Appointment& other : appointments_) {
      other.tick += running[other.handle] ? 0 : passed;
    }
    for (Handle handle = 0; handle < capacity; ++handle) {
      ticks_missed_[handle] += running[handle] ? 0 : passed;
    }
  }
  return next.handle;
}

void Scheduler::hash_into(Hasher& hasher) const {
  hasher.add(now_, ticks_missed_);
  hasher.add_list(appointments_);
}

}  // namespace gloam::core
