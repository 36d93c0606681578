#include "game/rules/state/journal.hpp"

namespace gloam::rules {

void Journal::record(Event event) {
  constexpr int most_repeats = 99;
  if (total_ > 0) {
    Event last = recent(0);
    last.turn = event.turn;
    const int repeats = last.repeats;
    last.repeats = 1;
    if (last == event && repeats < most_repeats) {
      event.repeats = static_cast<std::uint8_t>(repeats + 1);
      --total_;
    }
  }
  events_[total_++ % capacity] = event;
}

}  // namespace gloam::rules
