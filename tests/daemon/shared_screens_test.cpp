#include "daemon/terminal/shared_screens.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {

TEST_CASE("terminals share a screen, and each gets the bytes for what it showed before") {
  const auto saying = [](std::string_view words) {
    protocol::Screen screen;
    screen.write(3, 2, words, {.foreground = 214});
    return screen;
  };
  SharedScreens screens;
  const auto after = screens.share(saying("after"));
  CHECK(screens.share(saying("after")) == after);
  protocol::Screen with_cursor = saying("after");
  with_cursor.cursor = {1, 1};
  CHECK(screens.share(with_cursor) != after);

  // Each earlier screen is freed, so a later one may have its address.
  for (const char* const words : {"one", "another", "one", "a third"}) {
    for (const Colours colours : {Colours::full, Colours::none}) {
      CHECK(after->bytes_from(screens.share(saying(words)), {colours}) ==
            paint(saying(words), saying("after"), {colours}));
    }
  }
  CHECK(after->bytes_from(nullptr, {}) == paint(protocol::Screen({0, 0}), saying("after"), {}));
}

}  // namespace gloam::daemon
