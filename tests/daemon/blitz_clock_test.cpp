#include "daemon/play/blitz/blitz_clock.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;
using Then = ClockNote::Then;

constexpr BlitzRules ten_second_moves{
    .move_seconds = 10, .bank_seconds = 60, .pauses = 2, .pause_seconds = 100};

BlitzClock clock_running_from_zero() {
  BlitzClock clock(ten_second_moves, {}, 0, 0s);
  clock.run(0);
  return clock;
}

/// The server works on a key until `answered`, and the key leads to this turn.
void answer_key(BlitzClock& clock, BlitzTime answered, std::int64_t turn) {
  clock.stop();
  clock.advance_to(answered);
  clock.run(turn);
}

/// Resumes from a note made at 1,000 s, in turn 7, with 4 s of the move and 30 s of the bank left.
TimeLeft left_on_return(Then then, BlitzTime pause, BlitzTime back_at, bool is_takeover = false) {
  const ClockNote note{{4s, 30s, 1, pause}, 7, 1000s, then};
  return BlitzClock(ten_second_moves, {note, {}, is_takeover}, 7, back_at).left();
}

}  // namespace

TEST_CASE("a move's time goes before the bank and only a turn renews it") {
  BlitzClock clock = clock_running_from_zero();
  clock.advance_to(6s);
  answer_key(clock, 6s, 0);
  CHECK(clock.left() == TimeLeft{4s, 60s, 2});
  clock.advance_to(25s);
  CHECK(clock.left() == TimeLeft{0s, 45s, 2});
  answer_key(clock, 25s, 1);
  CHECK(clock.left() == TimeLeft{10s, 45s, 2});
  clock.advance_to(79999ms);
  CHECK_FALSE(clock.left().has_run_out());
  clock.advance_to(80s);
  CHECK(clock.left().has_run_out());
}

TEST_CASE("the server's time is not the player's") {
  BlitzClock clock = clock_running_from_zero();
  clock.advance_to(12s);
  answer_key(clock, 12100ms, 0);
  answer_key(clock, 1h, 0);
  CHECK(clock.left() == TimeLeft{0s, 58s, 2});
}

TEST_CASE("a flood of keys that take no turn does not hold the clock") {
  BlitzClock clock = clock_running_from_zero();
  for (BlitzTime now = 20ms; now <= 8s; now += 20ms) {
    answer_key(clock, now, 0);
  }
  CHECK(clock.left().move == 3s);
}

TEST_CASE("pauses are few and come to an end") {
  BlitzClock clock = clock_running_from_zero();
  clock.pause();
  clock.pause();
  clock.advance_to(40s);
  CHECK(clock.left() == TimeLeft{10s, 60s, 1, 60s});
  clock.go_on();
  clock.pause();
  clock.advance_to(143s);
  CHECK(clock.left() == TimeLeft{7s, 60s, 0});
  clock.pause();
  CHECK_FALSE(clock.left().is_paused());
}

TEST_CASE("time away comes out of the pause and then the bank") {
  CHECK(left_on_return(Then::away, 100s, 1090s) == TimeLeft{4s, 30s, 1, 10s});
  CHECK(left_on_return(Then::away, 100s, 1120s) == TimeLeft{4s, 10s, 1});
  CHECK(left_on_return(Then::away, 0s, 1031s) == TimeLeft{3s, 0s, 1});
  CHECK(left_on_return(Then::away, 0s, 1000h) == TimeLeft{0s, 0s, 1});
  // Another node's clock may be behind.
  CHECK(left_on_return(Then::away, 0s, 990s) == TimeLeft{4s, 30s, 1});
}

TEST_CASE("a server that stopped or died costs nothing") {
  CHECK(left_on_return(Then::stopped, 0s, 1000h) == TimeLeft{4s, 30s, 1});
  CHECK(left_on_return(Then::playing, 0s, 1000h) == TimeLeft{4s, 30s, 1});
}

TEST_CASE("a second login finds that the clock has run on") {
  CHECK(left_on_return(Then::playing, 0s, 1009s, true) == TimeLeft{0s, 25s, 1});
  const ClockNote note{{4s, 30s, 1}, 7, 1000s};
  CHECK(BlitzClock(ten_second_moves, {note, 500s, true}, 90, 1503s).left() == TimeLeft{7s, 30s, 1});
}

TEST_CASE("a clock's note is small and reads back") {
  const ClockNote note{{9876ms, 119500ms, 3, 599s}, 12345, 1798229401000ms, Then::away};
  CHECK(ClockNote::decode(note.encode()) == note);
  CHECK(note.encode().size() < 100);
  CHECK_FALSE(ClockNote::decode(""));
  CHECK_FALSE(ClockNote::decode("\xff not fields"));
}

TEST_CASE("an outage that is noticed late gives back its time and no more") {
  BlitzClock clock = clock_running_from_zero();
  clock.advance_to(9s);
  clock.advance_to(11s);
  clock.stop_as_of(2s);
  clock.advance_to(30s);
  clock.stop_as_of(2s);
  CHECK(clock.left() == TimeLeft{1s, 60s, 2});
  clock.run(0);
  clock.advance_to(31s);
  clock.stop_as_of(2s);
  CHECK(clock.left() == TimeLeft{1s, 60s, 2});
}

}  // namespace gloam::daemon
