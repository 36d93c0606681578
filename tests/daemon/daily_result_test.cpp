#include "daemon/viewing/sharing/daily_result.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {

TEST_CASE("a daily challenge has a result to paste, which names no place or killer") {
  sql::GameSummary game;
  game.slot = std::string(sql::tournament_slot) + "daily-2027-01-01";
  game.state = "ended";
  game.verdict = "verified";
  game.facts = {{"outcome", "died"}, {"depth", "3"},     {"score", "1200"},
                {"turns", "900"},    {"killer", "ogre"}, {"place", "Mines"}};
  CHECK(daily_result("https://gloam.example/", game) ==
        "Gloam daily 2027-01-01 [>>x..]\nFell: 1200 points in 900 "
        "turns\nhttps://gloam.example/tournaments/daily-2027-01-01");
  game.verdict = "rejected";
  CHECK(daily_result("", game).empty());
  game.verdict = "verified";
  game.slot = "sprint";
  CHECK(daily_result("", game).empty());
}

}  // namespace gloam::daemon
