#include "daemon/viewing/live/delay_line.hpp"

#include <catch2/catch.hpp>

#include "game/protocol/log/event.hpp"

namespace gloam::test {
namespace {

using namespace std::chrono_literals;

struct MinuteLate {
  void add(const protocol::Log& events) { line.add(protocol::encode_events(events)); }
  /// Returns the letters of the keys that are old enough to be shown at this Unix time.
  std::string keys_at(std::chrono::milliseconds time) {
    std::string keys;
    for (const protocol::Event& event : protocol::decode_events(
             line.take_older_than(60s, daemon::DelayLine::Clock::time_point(time)))) {
      if (event.kind == protocol::EventKind::key) {
        keys += protocol::ascii(event.key());
      }
    }
    return keys;
  }
  static protocol::Event attach(std::uint64_t time) {
    return {.kind = protocol::EventKind::attach, .value = time};
  }
  static protocol::Event key(char letter, std::uint32_t delay_cs) {
    return protocol::key_event(protocol::key_of(letter), delay_cs);
  }

  daemon::DelayLine line;
};

}  // namespace

TEST_CASE_METHOD(MinuteLate, "a key is held until it is surely as old as the delay") {
  add({attach(1000), key('a', 50), key('b', 200)});
  CHECK(keys_at(1061'490ms).empty());
  CHECK(keys_at(1061'500ms) == "a");
  add({key('c', 0), key('d', 1)});
  CHECK(keys_at(1063'499ms).empty());
  CHECK(keys_at(1063'500ms) == "bc");
  CHECK_FALSE(line.shows_ending(true));
  CHECK(line.shows_player(false));
  CHECK(keys_at(1063'510ms) == "d");
  CHECK(line.shows_ending(true));
  CHECK_FALSE(line.shows_player(false));
}

TEST_CASE_METHOD(MinuteLate, "the time that a player was away is not taken off the delay") {
  add({attach(1000),
       key('a', 0),
       {.kind = protocol::EventKind::detach},
       attach(5000),
       key('b', 0)});
  CHECK(keys_at(5060s) == "a");
  CHECK_FALSE(line.shows_player(true));
  CHECK(keys_at(5061s) == "b");
  CHECK(line.shows_player(true));
}

TEST_CASE_METHOD(MinuteLate, "a key of no known time waits until there is no delay") {
  add({key('a', 0)});
  CHECK(keys_at(5000s).empty());
  CHECK(protocol::decode_events(line.take_older_than(0s)) == protocol::Log{key('a', 0)});
}

}  // namespace gloam::test
