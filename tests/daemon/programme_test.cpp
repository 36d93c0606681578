#include "daemon/watching/programme.hpp"

#include <catch2/catch.hpp>

namespace gloam::test {
namespace {

daemon::Billing billed(std::int64_t id, const std::string& player, int danger, int idle_seconds) {
  return daemon::Billing({.id = id,
                          .player = player,
                          .status = {{"danger", std::to_string(danger)}},
                          .idle_seconds = idle_seconds});
}

}  // namespace

TEST_CASE("a player who thinks at the brink of death keeps the stage") {
  CHECK(drama_of(billed(1, "ada", 80, 60)) > drama_of(billed(2, "bob", 0, 0)));
  CHECK(drama_of(billed(1, "ada", 80, 900)) > drama_of(billed(2, "bob", 0, 40)));
  CHECK(drama_of(billed(1, "ada", 80, 900)) + 10 < drama_of(billed(2, "bob", 0, 0)));
}

TEST_CASE("a programme lists each game once in every order") {
  using Order = daemon::Programme::Order;
  const daemon::Programme programme({billed(7, "Bob", 90, 0), billed(3, "eve", 50, 0),
                                     billed(7, "Bob", 0, 0), billed(5, "ada", 0, 0)});
  REQUIRE(programme.games().size() == 3);
  CHECK(programme.games().front().id == 3);
  CHECK(programme.find(4) == nullptr);
  CHECK(programme.at(Order::player, 0).player == "ada");
  CHECK(programme.at(Order::drama, 0).player == "Bob");
  CHECK(programme.place_of(Order::player, *programme.find(3)) == 2);
  CHECK(programme.place_of(Order::drama, *programme.find(3)) == 1);
}

}  // namespace gloam::test
