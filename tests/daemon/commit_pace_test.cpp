#include "daemon/play/commit_pace.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

constexpr CommitPace::Clock::time_point pace_start{1h};

CommitPace pace_after(int games, int keys_each) {
  CommitPace pace;
  for (int key = 0; key < games * keys_each; ++key) {
    pace.note_write(key % games, pace_start);
  }
  pace.note_write(0, pace_start + 1s);
  return pace;
}

TEST_CASE("commits are paced by the games that write, not by their keys") {
  CHECK(pace_after(1, 5000).gap() == 3us);
  CHECK(pace_after(1000, 2).gap() == 3ms);
  CHECK(pace_after(50000, 1).gap() == 6ms);
}

TEST_CASE("a crowd that has gone delays nobody") {
  CommitPace pace = pace_after(2000, 1);
  pace.note_write(0, pace_start + 1min);
  CHECK(pace.gap() == 0us);
}

}  // namespace
}  // namespace gloam::daemon
