#include "daemon/play/blitz/blitz_timekeeper.hpp"

#include <fmt/core.h>

#include <utility>

#include "daemon/base/system/durations.hpp"

namespace gloam::daemon {
namespace {

using Then = ClockNote::Then;

constexpr BlitzTime blitz_tick{200};
/// A gap this long between ticks means that the whole server was held up.
constexpr BlitzTime longest_blitz_tick{1500};
constexpr BlitzTime between_notes{1000};

/// Whether the difference is too small to be worth a note.
bool is_nearly_equal(const TimeLeft& one, const TimeLeft& other) {
  return abs(one.move - other.move) < BlitzTime(1000) &&
         abs(one.bank - other.bank) < BlitzTime(250) && one.pauses == other.pauses &&
         one.is_paused() == other.is_paused();
}

std::string clock_text(BlitzTime time) {
  return minutes_clock(std::chrono::ceil<std::chrono::seconds>(time));
}

}  // namespace

BlitzTimekeeper::BlitzTimekeeper(Loop& loop, const BlitzRules& rules, const LogSurvey& log,
                                 bool is_takeover, Task on_tick)
    : rules_(rules),
      log_(log),
      on_tick_(std::move(on_tick)),
      timer_(loop),
      epoch_(std::chrono::steady_clock::now() -
             std::chrono::system_clock::now().time_since_epoch()),
      opened_at_(now()),
      last_seen_(opened_at_),
      found_(trail(is_takeover)) {
  timer_.start(blitz_tick, [this] { tick(); });
}

BlitzTime BlitzTimekeeper::now() const {
  return std::chrono::floor<BlitzTime>(std::chrono::steady_clock::now() - epoch_);
}

void BlitzTimekeeper::tick() {
  timer_.start(blitz_tick, [this] { tick(); });
  on_tick_();
}

void BlitzTimekeeper::catch_up() {
  const BlitzTime time = now();
  if (time - std::exchange(last_seen_, time) > longest_blitz_tick) {
    clock_->stop();
  }
  clock_->advance_to(time);
}

void BlitzTimekeeper::run(std::int64_t turn) {
  if (!clock_) {
    clock_.emplace(rules_, found_, turn, opened_at_);
  }
  catch_up();
  const bool is_new_turn = std::exchange(turn_, turn) != turn;
  next_review_ = next_review_.value_or(last_seen_ + between_notes);
  if (!is_stopped_for_good_ || is_new_turn) {
    clock_->run(turn);
  }
  if (is_stopped_for_good_) {
    clock_->stop();
  }
}

void BlitzTimekeeper::stop_for_good() {
  stop();
  is_stopped_for_good_ = true;
  has_noted_ = false;  // A new note lets a takeover find the clock stopped.
}

void BlitzTimekeeper::stop(BlitzTime ago) {
  if (clock_) {
    catch_up();
    clock_->stop_as_of(ago);
  }
}

bool BlitzTimekeeper::takes_key(protocol::Key key) {
  if (clock_ && clock_->left().is_paused()) {
    clock_->go_on();
    return true;
  }
  if (clock_ && key == blitz_pause_key) {
    clock_->pause();
  }
  return key == blitz_pause_key;
}

ClockHistory BlitzTimekeeper::trail(bool is_takeover) const {
  return {ClockNote::decode(log_.clock), BlitzTime(10 * log_.centiseconds_since_clock),
          is_takeover};
}

protocol::Event BlitzTimekeeper::note(Then then) const {
  return {.kind = protocol::EventKind::clock,
          .data = clock_->note(is_stopped_for_good_ ? Then::stopped : then).encode()};
}

protocol::Log BlitzTimekeeper::take_due_events() {
  if (!std::exchange(has_noted_, true)) {
    return {note(Then::playing)};
  }
  if (clock_->left().has_run_out()) {
    protocol::Log events = events_before_keys();
    events.push_back({.kind = protocol::EventKind::time_out});
    clock_->begin_move();
    return events;
  }
  const BlitzClock by_the_log(rules_, trail(/*is_takeover=*/true), turn_, last_seen_);
  if (last_seen_ < next_review_ || is_nearly_equal(by_the_log.left(), clock_->left())) {
    return {};
  }
  next_review_.reset();
  return {note(Then::playing)};
}

protocol::Log BlitzTimekeeper::events_before_keys() const {
  if (!clock_) {
    return {};
  }
  TimeLeft noted = ClockNote::decode(log_.clock).value_or(ClockNote()).left;
  noted.move = clock_->left().move;  // Most keys begin a new move.
  return is_nearly_equal(noted, clock_->left()) ? protocol::Log()
                                                : protocol::Log{note(Then::playing)};
}

protocol::Log BlitzTimekeeper::take_parting_events() {
  if (!clock_) {
    return {};
  }
  if (!is_stopped_for_good_) {
    clock_->pause();
  }
  return {note(Then::away)};
}

std::string BlitzTimekeeper::words(bool is_outage) const {
  if (!clock_) {
    return "";
  }
  const TimeLeft& left = clock_->left();
  const bool is_stopped = is_outage || is_stopped_for_good_;
  if (left.is_paused() && !is_stopped) {
    return fmt::format("Pause {}\nAny key goes on", clock_text(left.pause));
  }
  const std::string hint = is_stopped        ? "The clock is stopped"
                           : left.pauses > 0 ? fmt::format("Ctrl-G pauses ({} left)", left.pauses)
                                             : "No pauses left";
  return fmt::format("Move {}  Bank {}\n{}", clock_text(left.move), clock_text(left.bank), hint);
}

}  // namespace gloam::daemon
