#include "daemon/guests/keeper/parts/pending_size.hpp"

#include <catch2/catch.hpp>

namespace gloam::keeper {

using protocol::Size;

TEST_CASE("a guest game is told of one size between two keys that it has answered") {
  const auto at = [](int seconds) { return PendingSize::Time(std::chrono::seconds(seconds)); };
  PendingSize size({120, 40});
  size.ask({100, 30}, at(0));
  CHECK_FALSE(size.take(at(0)));
  size.ask({10, 5}, at(0));
  CHECK(size.take(at(1)) == Size{80, 24});

  size.ask({120, 40}, at(2));
  size.on_output(protocol::Screen(), at(2));
  CHECK_FALSE(size.take(at(3)));
  size.on_key();
  CHECK_FALSE(size.take(at(4)));
  size.on_output(protocol::Screen(), at(4));
  CHECK(size.take(at(5)) == Size{120, 40});

  size.ask({90, 30}, at(6));
  size.ask({120, 40}, at(6));
  size.on_key();
  size.on_output(protocol::Screen(), at(6));
  CHECK_FALSE(size.take(at(7)));
}

TEST_CASE("a guest game is not made smaller while it is at a prompt") {
  const auto at = [](int seconds) { return PendingSize::Time(std::chrono::seconds(seconds)); };
  PendingSize size({120, 40});
  protocol::Screen screen({120, 40});
  screen.cursor = {screen.write(0, 39, "Really? "), 39};
  size.on_output(screen, at(0));
  size.ask({80, 24}, at(0));
  CHECK_FALSE(size.take(at(1)));
  screen.cursor = {0, 39};
  size.on_output(screen, at(1));
  CHECK(size.take(at(2)) == Size{80, 24});
}

}  // namespace gloam::keeper
