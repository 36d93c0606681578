#include "daemon/guests/keeper/parts/virtual_terminal.hpp"

#include <catch2/catch.hpp>

#include <random>
#include <utility>

#include "daemon/terminal/wide_cells.hpp"

namespace gloam::keeper {

TEST_CASE("a character that is split between two writes is whole, and has an ASCII stand-in") {
  const std::string text = "a\u2248\u00b7\u2502b";
  for (std::size_t cut = 0; cut <= text.size(); ++cut) {
    VirtualTerminal terminal({80, 24});
    terminal.feed(text.substr(0, cut));
    terminal.feed(text.substr(cut));
    CHECK(terminal.screen().row_text(0) == "a~.|b");
    CHECK(terminal.screen().at(1, 0).glyph == u'\u2248');
  }
}

TEST_CASE("scrolling, insertion and a wide character keep the grid in step") {
  VirtualTerminal terminal({10, 3});
  terminal.feed("one\r\ntwo\r\nthree\r\nfour\x1b[H\x1b[L\x1b[2;1H\x1b[2@\x1b[1;1H\u6f22x");
  CHECK(terminal.screen().row_text(0) == "? x");
  CHECK(terminal.screen().row_text(1) == "  two");
  CHECK(terminal.screen().row_text(2) == "three");
  CHECK(terminal.screen().cursor == protocol::Position{3, 0});
}

TEST_CASE("what would bring libvterm down is passed over or made harmless") {
  using Case = std::pair<std::string, std::string>;
  const auto [bytes, row] =
      GENERATE(Case{"a\x1b[" + std::string(40, ';') + "Hb", "ab"}, Case{"a\x1b[2147483647Cb", "ab"},
               Case{"\u009b\u0085a", "a"}, Case{"\x1b[5bab\x1b[3bc", "abbbbc"},
               Case{"a\xb3\xe2z", "a??z"}, Case{"a\x1b]0;title\ab\x1bP$q\x1b\\c", "abc"},
               Case{"a\x1b [" + std::string(40, ';') + "Hb", "ab"}, Case{"a\0337bc\0338d", "adc"});
  VirtualTerminal terminal({80, 24});
  terminal.feed(bytes);
  CHECK(terminal.screen().row_text(0) == row);
}

TEST_CASE("a screen that shrinks leaves no margin or saved cursor outside it") {
  VirtualTerminal terminal({80, 24});
  terminal.feed("\x1b[20;24r\x1b[22;70H\0337\x1b[2;3H");
  terminal.resize({10, 3});
  terminal.feed("a\x1b[S\0338b");
  CHECK(terminal.screen().row_text(0) == "  a");
  CHECK(terminal.screen().row_text(2) == "         b");
}

TEST_CASE("IBMgraphics are read as CP437, also where they would pass for UTF-8") {
  VirtualTerminal terminal({80, 24}, Charset::cp437);
  terminal.feed("\xda\xc4\xbf\xb3\xfa@\xb1");
  CHECK(terminal.screen().row_text(0) == "---|.@#");
  CHECK(terminal.screen().at(2, 0).glyph == u'\u2510');
}

TEST_CASE("a symbol's stand-in is the game's own ASCII for the same thing") {
  VirtualTerminal nethack({80, 24}, Charset::cp437);
  // Water, an altar, ladders, bars, a tree and walls from DEC's set; water and a fountain from
  // IBM's.
  nethack.feed("\x1b(0`{yz|glqktx\x1b(B\xf7\xf4");
  CHECK(nethack.screen().row_text(0) == "}_<>##---||}{");
  VirtualTerminal crawl({80, 24});
  crawl.feed("≈⌠∩ß♣†§φ");
  CHECK(crawl.screen().row_text(0) == "~}\\87%0}");
}

TEST_CASE("underlining and wide characters are kept") {
  VirtualTerminal terminal({80, 24});
  terminal.feed("\x1b[4m漢\x1b[24ma");
  CHECK(daemon::wide_character(terminal.screen().row(0)) == U'漢');
  CHECK(terminal.screen().at(0, 0).style == protocol::Style{.underline = true});
  CHECK(terminal.screen().at(2, 0) == protocol::Cell{.ascii = 'a'});
}

TEST_CASE("bold black is dark grey, and other bold colours are bright") {
  VirtualTerminal terminal({80, 24});
  terminal.feed("\x1b[1;30ma\x1b[31mb\x1b[0;44;7mc\x1b[0;38;2;255;0;0md");
  CHECK(terminal.screen().at(0, 0).style == protocol::Style{.foreground = 8});
  CHECK(terminal.screen().at(1, 0).style == protocol::Style{.foreground = 9, .bold = true});
  CHECK(terminal.screen().at(2, 0).style == protocol::Style{.background = 4, .reverse = true});
  CHECK(terminal.screen().at(3, 0).style == protocol::Style{.foreground = 196});
}

TEST_CASE("arrows are sent in the mode that the game asked for") {
  VirtualTerminal terminal({80, 24});
  terminal.press({protocol::Key::up});
  terminal.feed("\x1b[?1h");
  for (const protocol::Key key : {protocol::Key::up, protocol::Key::home, protocol::Key::enter,
                                  protocol::function_key(1), protocol::key_of(U'\u00e9')}) {
    terminal.press({key});
  }
  CHECK(terminal.for_game() == "\x1b[A\x1bOA\x1b[1~\r\x1bOP\u00e9");
}

TEST_CASE("modifiers and a byte that is not UTF-8 reach the game") {
  using daemon::KeyPress;
  VirtualTerminal terminal({80, 24});
  terminal.feed("\x1b[?1h");
  terminal.press({protocol::Key::left, KeyPress::control});
  terminal.press({protocol::Key::home, KeyPress::control | KeyPress::shift});
  terminal.press({protocol::function_key(1), KeyPress::shift});
  terminal.press({protocol::function_key(5), KeyPress::shift});
  terminal.press({protocol::Key::tab, KeyPress::shift});
  terminal.press({protocol::Key::tab});
  terminal.press({protocol::key_of('p'), KeyPress::alt});
  terminal.send_byte(0xf0);
  CHECK(terminal.for_game() == "\x1b[1;5D\x1b[1;6H\x1b[1;2P\x1b[15;2~\x1b[Z\t\x1bp\xf0");
}

TEST_CASE("the mouse is reported only to a game that asks, in the form that it asks for") {
  VirtualTerminal terminal({80, 24});
  const auto click = [&] {
    terminal.use_mouse({.code = 2, .place = {9, 4}});
    terminal.use_mouse({.code = 2, .is_release = true, .place = {9, 4}});
    return std::exchange(terminal.for_game(), {});
  };
  CHECK(click().empty());
  terminal.feed("\x1b[?1000h");
  CHECK(terminal.mouse_tracking() == daemon::MouseTracking::clicks);
  CHECK(click() == "\x1b[M\"*%\x1b[M#*%");
  terminal.feed("\x1b[?1006h");
  CHECK(click() == "\x1b[<2;10;5M\x1b[<2;10;5m");
  terminal.feed("\x1b[?1000l");
  CHECK(click().empty());
}

// A player chooses some of what their game writes, and a crash would be a way out of a death.
TEST_CASE("no run of control sequences brings the terminal down") {
  const std::vector<std::string> pieces{
      "\x1b[", "\x1b[",  "\x1b[?", ";",          ";",           ":",    ";;;;;;;;;;;;;;;;;;;;",
      "0",     "1",      "2",      "5",          "6",           "7",    "38",
      "69",    "99",     "1049",   "2147483647", "99999999999", "\x1b", "\x1b]",
      "\x1bP", "\x1b\\", "\x07",   "\r",         "\n",          "\t",   "\b",
      "\x0e",  "\x0f",   "\u0301", "\u6f22",     "\xff",        "\xe2", "\xc2\x9b",
      "\x1b#", "\x1b(",  " ",      "$",          "'",           "\""};
  std::mt19937 random(GENERATE(1, 2, 3));
  VirtualTerminal terminal({80, 24});
  for (int round = 0; round < 20'000; ++round) {
    std::string bytes;
    for (std::size_t count = random() % 30; count > 0; --count) {
      bytes += random() % 4 == 0 ? std::string(1, static_cast<char>(' ' + random() % 95))
                                 : pieces[random() % pieces.size()];
    }
    terminal.feed(bytes);
    terminal.for_game().clear();
    if (random() % 100 == 0) {
      terminal.resize({static_cast<int>(1 + random() % 120), static_cast<int>(1 + random() % 50)});
    }
  }
  terminal.resize({80, 24});
  terminal.feed(
      "\x18\x1b\\\x1b"
      "cstill here");
  CHECK(terminal.screen().row_text(0) == "still here");
}

}  // namespace gloam::keeper
