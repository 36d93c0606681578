#include "daemon/limits/usage_counts.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

struct TwoUsageCounts {
  static constexpr UsageCounts::Reach shared = UsageCounts::Reach::all_nodes;
  static constexpr Rate thrice{3, 1min};

  void tell() {
    for (const std::string& bulletin : here.take_bulletins(now)) {
      there.hear("1", bulletin, now);
    }
  }

  bool has_room_there(const std::string& place) {
    const bool has_room = there.take(place, 1, shared, now);
    if (has_room) {
      there.give_back(place, shared);
    }
    return has_room;
  }

  UsageCounts here;
  UsageCounts there;
  UsageCounts::Clock::time_point now = UsageCounts::Clock::now();
};

}  // namespace

TEST_CASE_METHOD(TwoUsageCounts, "a place counts at other nodes for as long as it is held") {
  REQUIRE(here.take("door", 1, shared, now));
  REQUIRE(here.take("engine", 1, UsageCounts::Reach::this_node, now));
  for (int second = 0; second < 100; ++second, now += 1s) {
    tell();
    REQUIRE_FALSE(has_room_there("door"));
  }
  CHECK(has_room_there("engine"));
  SECTION("until it is given back") {
    here.give_back("door", shared);
    tell();
  }
  SECTION("until its node falls silent") { now += 5s; }
  SECTION("or a while longer if the news of that is lost") {
    here.give_back("door", shared);
    here.take_bulletins(now);
    for (int second = 0; second < 30; ++second, now += 1s) {
      tell();
    }
  }
  CHECK(has_room_there("door"));
}

TEST_CASE_METHOD(TwoUsageCounts, "a new node is told all that is held") {
  REQUIRE(here.take("door", 1, shared, now));
  here.take_bulletins(now);
  here.hear("2", there.take_bulletins(now).at(0), now);
  tell();
  CHECK_FALSE(has_room_there("door"));
}

TEST_CASE_METHOD(TwoUsageCounts, "spending adds up across nodes and is told once") {
  here.spend("login", thrice, shared, now);
  here.spend("login", thrice, shared, now);
  tell();
  tell();
  CHECK(there.spend("login", thrice, shared, now) == 0s);
  CHECK(there.spend("login", thrice, shared, now) == 20s);
  here.spend("login", thrice, shared, now);
  tell();
  CHECK(there.spend("login", thrice, shared, now + 20s) == 0s);
}

TEST_CASE_METHOD(TwoUsageCounts,
                 "a flood of requests makes bounded bulletins that leave room for the rest") {
  for (int address = 0; address < 20'000; ++address) {
    here.spend("web-request/" + std::to_string(address), thrice, shared, now);
  }
  here.spend("login/a", {1, 1min}, shared, now);
  REQUIRE(here.take("connection/a", 1, shared, now));
  const auto bulletins = here.take_bulletins(now);
  CHECK(bulletins.size() <= UsageCounts::most_bulletins);
  for (const std::string& bulletin : bulletins) {
    CHECK(bulletin.size() <= UsageCounts::most_bulletin_bytes);
    there.hear("1", bulletin, now);
  }
  CHECK(there.spend("login/a", {1, 1min}, shared, now) == 1min);
  CHECK_FALSE(has_room_there("connection/a"));
}

TEST_CASE_METHOD(TwoUsageCounts, "lines of a bulletin that cannot be read are skipped") {
  there.hear("1", "later kind\nheld\nspent login 1 0 60\nheld gate -4\nheld door 1\n", now);
  CHECK_FALSE(has_room_there("door"));
  CHECK(has_room_there("gate"));
  CHECK(there.spend("login", {1, 1min}, shared, now) == 0s);
}

}  // namespace gloam::daemon
