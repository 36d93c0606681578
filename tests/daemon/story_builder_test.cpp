#include "daemon/engines/verifier/story_builder.hpp"

#include <catch2/catch.hpp>

#include <algorithm>

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {
namespace {

protocol::Reply reply_at(std::int64_t turn, std::int64_t health, std::int64_t max_health = 100) {
  protocol::Reply reply;
  reply.status.set("turns", turn);
  reply.status.set("health", health);
  reply.status.set("max_health", max_health);
  reply.status.set("depth", turn / 1000);
  return reply;
}

std::optional<protocol::Screen> map_heard_as(const std::string& difference) {
  StoryBuilder story_builder;
  story_builder.add_reply({.ending = protocol::Ending{}, .map = difference});
  return story_builder.story().map;
}

}  // namespace

TEST_CASE("a story builder keeps the first and last moments and the worst of each stretch") {
  StoryBuilder story_builder;
  for (int turn = 0; turn <= 10'000; ++turn) {
    // At 5,001 there are fewer points of health than at 5,002, but a larger share.
    story_builder.add_reply(turn == 5001   ? reply_at(turn, 2, 4)
                            : turn == 5002 ? reply_at(turn, 3)
                                           : reply_at(turn, turn == 1 || turn == 9999 ? 40 : 90));
  }
  const auto samples = story_builder.story().samples;
  REQUIRE(samples.size() == sql::most_samples);
  CHECK(samples.front() == sql::Sample{0, 90, 100, 0});
  CHECK(samples.back() == sql::Sample{10'000, 90, 100, 10});
  CHECK(std::ranges::is_sorted(samples, {}, &sql::Sample::turn));
  for (const std::int64_t turn : {1, 5002, 9999}) {
    CHECK(std::ranges::count(samples, turn, &sql::Sample::turn) == 1);
  }
}

TEST_CASE("a story builder makes sense of an engine's wild figures") {
  StoryBuilder story_builder;
  story_builder.add_reply({});
  story_builder.add_reply(reply_at(5, 10));
  story_builder.add_reply(reply_at(5, -7));
  story_builder.add_reply(reply_at(4, 10));
  story_builder.add_reply(reply_at(6, 1LL << 62, 1LL << 62));
  CHECK(story_builder.story().samples ==
        std::vector<sql::Sample>{{5, 0, 100, 0}, {6, INT32_MAX, INT32_MAX, 0}});
}

TEST_CASE("a story builder drops a map that is broken or huge") {
  protocol::Screen map({10, 2});
  map.write(2, 1, "#@#", {.foreground = 130});
  const std::string difference = protocol::encode_difference(protocol::Screen(), map);
  CHECK(map_heard_as(difference) == map);
  CHECK_FALSE(map_heard_as(""));
  CHECK_FALSE(map_heard_as(difference.substr(0, difference.size() - 1)));
  CHECK_FALSE(map_heard_as(protocol::encode_difference(map, protocol::Screen({0, 0}))));
  CHECK_FALSE(map_heard_as(protocol::encode_difference(map, protocol::Screen({500, 200}))));
}

}  // namespace gloam::daemon
