#include "daemon/viewing/live/live_list.hpp"

#include <catch2/catch.hpp>

namespace gloam::test {
namespace {

daemon::LiveRow live_row(std::int64_t id, const std::string& player, int danger, int idle_seconds) {
  return daemon::LiveRow({.id = sql::LiveId::of_game(id),
                          .player = player,
                          .status = {{"danger", std::to_string(danger)}},
                          .idle_seconds = idle_seconds});
}

}  // namespace

TEST_CASE("a player who thinks at the brink of death stays the most dramatic") {
  CHECK(drama_of(live_row(1, "ada", 80, 60)) > drama_of(live_row(2, "bob", 0, 0)));
  CHECK(drama_of(live_row(1, "ada", 80, 900)) > drama_of(live_row(2, "bob", 0, 40)));
  CHECK(drama_of(live_row(1, "ada", 80, 900)) + 10 < drama_of(live_row(2, "bob", 0, 0)));
}

TEST_CASE("the live list has each game once in every order") {
  using Order = daemon::LiveList::Order;
  const daemon::LiveList list({live_row(7, "Bob", 90, 0), live_row(3, "eve", 50, 0),
                               live_row(7, "Bob", 0, 0), live_row(5, "ada", 0, 0)});
  REQUIRE(list.games().size() == 3);
  CHECK(list.games().front().id.number == 3);
  CHECK(list.find(sql::LiveId::of_game(4)) == nullptr);
  CHECK(list.at(Order::player, 0).player == "ada");
  CHECK(list.at(Order::drama, 0).player == "Bob");
  CHECK(list.place_of(Order::player, *list.find(sql::LiveId::of_game(3))) == 2);
  CHECK(list.place_of(Order::drama, *list.find(sql::LiveId::of_game(3))) == 1);
}

}  // namespace gloam::test
