#include "daemon/terminal/screen_text.hpp"

#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include <utility>

#include "daemon/base/system/text.hpp"
#include "daemon/terminal/painter.hpp"
#include "daemon/terminal/wide_cells.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "tests/support/fixtures/emulator.hpp"

namespace gloam::daemon {
namespace {

std::string row_as_painted(const protocol::Screen& screen, bool has_unicode) {
  test::Emulator terminal(screen.size());
  terminal.feed(paint(protocol::Screen({0, 0}), screen, {.has_unicode = has_unicode}));
  return terminal.row(0);
}

}  // namespace

TEST_CASE("text is shown in UTF-8, and by stand-ins in ASCII") {
  const auto [text, unicode, ascii] = GENERATE(
      table<std::string, std::string, std::string>({{"Café Zürich", "Café Zürich", "Cafe Zurich"},
                                                    {"Cafe\u0301", "Café", "Cafe"},
                                                    {"Łódź – “Øl”", "Łódź – “Øl”", "Lodz - \"Ol\""},
                                                    {"a漢字b", "a漢字b", "a? ? b"},
                                                    {"é\x1b[m\u009b\u200bz", "é?[m?z", "e?[m?z"}}));
  protocol::Screen screen({20, 2});
  write_text(screen, 0, 0, text);
  CHECK(row_as_painted(screen, true) == unicode);
  CHECK(row_as_painted(screen, false) == ascii);
}

TEST_CASE("rows are wrapped by their columns, and never inside a character") {
  CHECK(wrapped("éé éé éé", 5) == std::vector<std::string>{"éé éé", "éé"});
  CHECK(wrapped("漢字漢字", 5) == std::vector<std::string>{"漢字", "漢字"});
  CHECK(wrapped("漢字", 1) == std::vector<std::string>{"漢", "字"});
}

TEST_CASE("half a wide character shows its stand-in, and two halves make no control") {
  protocol::Screen screen({4, 1});
  write_text(screen, 0, 0, "漢a漢");
  screen.write(1, 0, "x");
  CHECK(row_as_painted(screen, true) == "?xa?");
  screen.put(0, 0, {.ascii = 'a', .glyph = first_left_half});
  screen.put(1, 0, {.ascii = 'b', .glyph = first_right_half + 0x1b});
  CHECK(row_as_painted(screen, true) == "aba?");
}

TEST_CASE("changes among wide characters leave a terminal as a whole paint would") {
  rc::prop("also by way of a difference", [] {
    test::Emulator terminal({9, 2});
    protocol::Screen before({0, 0});
    protocol::Screen screen({9, 2});
    for (int count = 0; count < 6; ++count) {
      write_text(screen, *rc::gen::inRange(0, 9), 0,
                 *rc::gen::element<std::string>("漢", "字，", "a", " ", "é漢"),
                 {.underline = *rc::gen::arbitrary<bool>()});
      protocol::Screen after = before;
      protocol::apply_difference(after, protocol::encode_difference(before, screen));
      RC_ASSERT(after == screen);
      terminal.feed(paint(std::exchange(before, after), after, {.has_unicode = true}));
      RC_ASSERT(terminal.row(0) == row_as_painted(screen, true));
    }
  });
}

}  // namespace gloam::daemon
