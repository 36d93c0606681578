#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include "daemon/system/text.hpp"
#include "daemon/terminal/key_decoder.hpp"
#include "daemon/terminal/link.hpp"
#include "daemon/terminal/painter.hpp"
#include "tests/support/fixtures/emulator.hpp"
#include "tests/support/fixtures/generators.hpp"

namespace gloam::daemon {
namespace {

/// The names of the keys in some packets, after which the line goes quiet.
std::string decoded(const std::vector<std::string>& packets, const std::string& term = "xterm") {
  KeyDecoder decoder(term);
  std::vector<std::string> names;
  const auto take_keys = [&] {
    while (const auto key = decoder.next()) {
      names.push_back(protocol::name(*key));
    }
  };
  for (std::string_view packet : packets) {
    while (!packet.empty()) {
      const std::string_view piece = packet.substr(0, decoder.room());
      REQUIRE_FALSE(piece.empty());
      decoder.push(piece);
      packet.remove_prefix(piece.size());
      take_keys();
    }
  }
  while (decoder.is_undecided()) {
    decoder.stop_waiting();
    take_keys();
  }
  return joined(names, " ");
}

}  // namespace

TEST_CASE("every spelling of Enter is one Enter") {
  const std::string nul(1, '\0');
  for (const std::vector<std::string>& packets : std::vector<std::vector<std::string>>{
           {"\r"}, {"\n"}, {"\r\n"}, {"\r" + nul}, {"\r", "\n"}, {"\r", nul}, {"\x1bOM"}}) {
    CHECK(decoded(packets) == "Enter");
  }
  CHECK(decoded({"\r\r\n\n"}) == "Enter Enter Enter");
}

TEST_CASE("the keypad gives its digits under any terminal name") {
  for (const char* const term : {"xterm", "putty", "vt100", "linux", ""}) {
    CHECK(decoded({"\x1bOq\x1bOr\x1bOs\x1bOt\x1bOu\x1bOv\x1bOw\x1bOx\x1bOy"}, term) ==
          "1 2 3 4 5 6 7 8 9");
  }
}

TEST_CASE("Esc is told from the start of a longer key") {
  CHECK(decoded({"\x1b"}) == "Esc");
  CHECK(decoded({"\x1b", "[A"}) == "Up");
  CHECK(decoded({"\x1bj"}) == "Esc j");
  CHECK(decoded({"\x1b\x1b[A"}) == "Esc Up");
}

TEST_CASE("named keys and text are decoded and the rest is dropped") {
  CHECK(decoded({"\x1b[1;2D\x1b[1~\x1b[4~\x1b[5~\x1bOP\x7f\x08\t\x10"}) ==
        "Shift-Left Home End PgUp F1 Backspace Backspace Tab Ctrl-P");
  CHECK(decoded({"\x1b[[A"}, "linux") == "F1");
  CHECK(decoded({"\xc3", "\xa9"}) == "U+00E9");
  CHECK(decoded({"\xc2\x9b\xc2\x85\xc2\x8d\x85z"}) == "z");
  CHECK(decoded({"\x1b[200~a\x1b[<0;3;4M"}) == "a");
}

TEST_CASE("no bytes can wedge or overrun the decoder") {
  CHECK_THAT(decoded({"\x1b[" + std::string(16, ';') + "1094795585;1A", "z"}),
             Catch::EndsWith("z"));
  rc::prop("a key still comes through", [] {
    const std::string noise = *rc::gen::container<std::string>(
        rc::gen::elementOf(std::string("\x1b\x1b[[O;;1uMP]\x9b\xc3\\~")));
    RC_ASSERT(decoded({noise, std::string(20, 'z')}).ends_with("z"));
  });
}

TEST_CASE("only plain terminal names reach terminfo") {
  CHECK(safe_terminal_name("XTERM-256color") == "xterm-256color");
  for (const std::string& name : {std::string("../x"), std::string("a b"), std::string(65, 'x')}) {
    CHECK(safe_terminal_name(name).empty());
  }
}

TEST_CASE("painting leaves a terminal showing the new screen") {
  rc::prop("whatever was there", [](bool has_unicode) {
    const protocol::Size size = *test::any_size();
    const protocol::Screen before = *test::any_screen(size);
    const protocol::Screen after = *test::any_screen(size);
    test::Emulator terminal(size);
    terminal.feed("stale");
    terminal.feed(paint(protocol::Screen({0, 0}), before, {Colours::full, has_unicode}));
    terminal.feed(paint(before, after, {Colours::full, has_unicode}));
    for (int row = 0; row < size.rows; ++row) {
      std::string expected;
      for (int column = 0; column < size.columns; ++column) {
        const protocol::Cell& cell = after.at(column, row);
        append_utf8(expected, has_unicode && cell.glyph != 0 ? cell.glyph : cell.ascii);
        RC_ASSERT(cell.ascii == ' ' || terminal.colour_at(column, row) == cell.style.foreground);
      }
      RC_ASSERT(terminal.row(row) == expected.erase(expected.find_last_not_of(' ') + 1));
    }
    RC_ASSERT(paint(after, after, {}).empty());
  });
  rc::prop("in the colours that it has", [] {
    const Palette palette{
        *rc::gen::element(Colours::none, Colours::eight, Colours::sixteen, Colours::full), true};
    const protocol::Size size = *test::any_size();
    test::Emulator terminal(size);
    terminal.feed("\x1b[1;7;31;44mstale");
    protocol::Screen before({0, 0});
    for (int count = 0; count < 3; ++count) {
      const protocol::Screen after = *test::any_screen(size);
      terminal.feed(paint(std::exchange(before, after), after, palette));
      RC_ASSERT(terminal.difference_from(after, palette) == "");
    }
  });
}

}  // namespace gloam::daemon
