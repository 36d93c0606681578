#include "game/core/time/scheduler.hpp"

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

Handle Scheduler::advance() {
  Appointment next = appointments_[0];
  for (const Appointment& other : appointments_) {
    if (other.tick < next.tick || (other.tick == next.tick && other.handle < next.handle)) {
      next = other;
    }
  }
  now_ = next.tick;
  return next.handle;
}

void Scheduler::hash_into(Hasher& hasher) const {
  hasher.add(now_);
  hasher.add_list(appointments_);
}

}  // namespace gloam::core
