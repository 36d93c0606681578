#include "game/engine/curses/attribute_filter.hpp"

#include <catch2/catch.hpp>

namespace gloam::engine {

TEST_CASE("the resets of ncurses are dropped and its colours merged") {
  AttributeFilter filter;
  const std::string reset = "\x1b(B\x1b[m\x1b[39;49m\x1b[37m\x1b[40m";
  CHECK(filter.shorten("\x1b[m" + reset + "a") == "\x1b(B\x1b[0;37;40ma");
  CHECK(filter.shorten("\x1b[38;5;99m\x1b[40mb" + reset + " \x1b[4C\x1b[38;5;99mc" + reset) ==
        "\x1b[38;5;99mb \x1b[4Cc");
  CHECK(filter.shorten("\x1b[44m\x1b[K") == "\x1b[44m\x1b[K");
  filter.forget();
  CHECK(filter.shorten("d") == "\x1b[0;37;44md");
}

TEST_CASE("a terminal with sequences of its own gets them unchanged") {
  const std::string vt52 = "\x1bH\x1bJ\x1bY%%text";
  CHECK(AttributeFilter().shorten(vt52) == vt52);
  CHECK(AttributeFilter().shorten("\x1b[1m\x1b[5ma\x1b[m\x1b[mb") ==
        "\x1b[0;1m\x1b[5ma\x1b[m\x1b[mb");
}

}  // namespace gloam::engine
