#include "daemon/limits/overload.hpp"

#include <catch2/catch.hpp>

#include "daemon/lobby/frame/waiting_line.hpp"

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

struct LoadedNode {
  /// Each tenth of a second, so many games each get one answer that takes this long.
  void run(std::chrono::milliseconds length, int games, std::chrono::milliseconds answer_time) {
    for (const auto end = now + length; now < end; now += 100ms) {
      for (int game = 0; game < games; ++game) {
        overload.note_answer(game, answer_time);
      }
      overload.judge(now);
    }
  }

  Overload overload;
  Overload::Clock::time_point now{1h};
};

struct Newcomer : WaitingLine::Waiter {
  void on_admitted() override { is_in = true; }
  bool is_in = false;
};

}  // namespace

TEST_CASE_METHOD(LoadedNode, "an overload costs animations, then frames, and only then newcomers") {
  run(5s, 200, 1ms);
  CHECK(overload.level() == Overload::Level::none);
  run(100ms, 200, 50ms);
  CHECK_FALSE(overload.allows_animation());
  CHECK(overload.frame_gap() == 0ms);
  run(200ms, 200, 50ms);
  CHECK(overload.frame_gap() == 1s);
  run(5s, 200, 8ms);
  CHECK(overload.level() == Overload::Level::few_frames);
  run(1s, 200, 50ms);
  CHECK(overload.level() == Overload::Level::newcomers_wait);

  run(1s, 200, 1ms);
  CHECK(overload.level() == Overload::Level::newcomers_wait);
  run(10s, 0, 0ms);
  CHECK(overload.level() == Overload::Level::none);
}

TEST_CASE_METHOD(LoadedNode, "a few slow games cause no overload, however many keys they send") {
  for (int tick = 0; tick < 50; ++tick) {
    for (int key = 0; key < 1000; ++key) {
      overload.note_answer(-1 - key % 20, 1s);
    }
    run(100ms, tick % 2 == 0 ? 0 : 100, 1ms);
    REQUIRE(overload.level() == Overload::Level::none);
  }
}

TEST_CASE_METHOD(LoadedNode, "the line moves even while an overload lasts") {
  WaitingLine line(overload);
  run(2s, 200, 50ms);
  std::array<Newcomer, 2> newcomers;
  line.join(newcomers[0]);
  line.join(newcomers[1]);
  for (int tick = 0; tick < 25; ++tick) {
    run(100ms, 200, 50ms);
    line.advance();
  }
  CHECK(newcomers[0].is_in);
  CHECK_FALSE(newcomers[1].is_in);
}

TEST_CASE_METHOD(LoadedNode, "newcomers wait in order, and a player who comes back does not") {
  WaitingLine line(overload);
  line.note_playing(7);
  CHECK_FALSE(line.must_wait(8));
  run(2s, 200, 50ms);
  CHECK(line.must_wait(8));
  CHECK_FALSE(line.must_wait(7));

  std::array<Newcomer, 5> newcomers;
  for (Newcomer& newcomer : newcomers) {
    line.join(newcomer);
  }
  line.advance();
  line.leave(newcomers[0]);
  CHECK(line.place_of(newcomers[4]) == 4);
  CHECK_FALSE(newcomers[1].is_in);

  run(2500ms, 200, 1ms);
  line.advance();
  CHECK_FALSE(newcomers[0].is_in);
  CHECK(newcomers[3].is_in);
  CHECK_FALSE(newcomers[4].is_in);
  run(10s, 200, 1ms);
  CHECK(line.must_wait(8));
  line.advance();
  CHECK(newcomers[4].is_in);
  CHECK_FALSE(line.must_wait(8));
}

}  // namespace gloam::daemon
