#include "game/rules/state/journal.hpp"

#include <algorithm>

namespace gloam::rules {

ItemFace true_face(const content::Stack& stack) {
  ItemFace face{.stack = stack, .category = stack.category(), .known = true};
  face.stack.appraised = true;
  return face;
}

void Journal::record(Event event) {
  constexpr int most_repeats = 99;
  if (total_ > 0) {
    Event last = recent(0);
    last.turn = event.turn;
    const int repeats = last.repeats;
    last.repeats = 1;
    if (last == event && repeats < most_repeats) {
      event.repeats = word(repeats + 1);
      --total_;
    }
  }
  events_[total_++ % capacity] = event;
}

void Journal::hash_into(core::Hasher& hasher) const {
  // Hashing the newest events is enough, because no rule reads the journal and checkpoints are
  // chained.
  constexpr int hashed_events = 32;
  hasher.add(total_);
  for (int age = 0; age < std::min(size(), hashed_events); ++age) {
    hasher.add(recent(age));
  }
}

}  // namespace gloam::rules
