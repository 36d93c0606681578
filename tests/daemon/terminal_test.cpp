#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include "daemon/base/system/text.hpp"
#include "daemon/terminal/key_decoder.hpp"
#include "daemon/terminal/link.hpp"
#include "daemon/terminal/painter.hpp"
#include "tests/support/fixtures/emulator.hpp"
#include "tests/support/fixtures/generators.hpp"
#include "tests/support/fixtures/terminal_names.hpp"

namespace gloam::daemon {
namespace {

/// Decodes the packets, as if the client then fell silent.
std::vector<Input> inputs_in(const std::vector<std::string>& packets,
                             const std::string& term = "xterm") {
  KeyDecoder decoder(term);
  std::vector<Input> inputs;
  const auto take_inputs = [&] {
    while (const auto input = decoder.next()) {
      inputs.push_back(*input);
    }
  };
  for (std::string_view packet : packets) {
    while (!packet.empty()) {
      const std::string_view piece = packet.substr(0, decoder.room());
      REQUIRE_FALSE(piece.empty());
      decoder.push(piece);
      packet.remove_prefix(piece.size());
      take_inputs();
    }
  }
  decoder.stop_waiting();
  take_inputs();
  REQUIRE_FALSE(decoder.is_undecided());
  return inputs;
}

/// Returns the names of the plain keys in the packets.
std::string decoded(const std::vector<std::string>& packets, const std::string& term = "xterm") {
  std::vector<std::string> names;
  for (const Input& input : inputs_in(packets, term)) {
    if (const auto key = plain_key(input)) {
      names.push_back(protocol::name(*key));
    }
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

TEST_CASE("an unknown control sequence is passed over whole") {
  const std::string sequence =
      GENERATE(as<std::string>(), "\x1b[$A", "\x1b[ A", "\x1b[?1;2c", "\x1b[>0;1;2;3;4A",
               "\x1b[99999999999~", "\x1b[12;40R", "\x1bO!P", "\x1b[55296u", "\x1b[133u",
               "\x1b[<0;0;0M", "\x1b[" + std::string(1000, '1') + 'A');
  CHECK(inputs_in({sequence}).empty());
  CHECK(decoded({'a' + sequence + 'b'}) == "a b");
}

TEST_CASE("modifiers, the mouse and bytes that are not UTF-8 are kept for guest games") {
  using protocol::Key;
  using Case = std::pair<std::string, Input>;
  const auto [bytes, input] = GENERATE(
      Case{"\x1b[1;5A", KeyPress{Key::up, KeyPress::control}},
      Case{"\x1bOa", KeyPress{Key::up, KeyPress::control}},
      Case{"\x1b[1;2R", KeyPress{protocol::function_key(3), KeyPress::shift}},
      Case{"\x1b[25~", KeyPress{protocol::function_key(3), KeyPress::shift}},
      Case{"\x1b[15;2~", KeyPress{protocol::function_key(5), KeyPress::shift}},
      Case{"\b", KeyPress{protocol::control('h')}}, Case{"\x1c", KeyPress{protocol::key_of(0x1c)}},
      Case{"\x1b[Z", KeyPress{Key::tab, KeyPress::shift}}, Case{std::string(1, '\0'), RawByte{0}},
      Case{"\x1b[32;5u", RawByte{0}},
      Case{"\x1b[112;3u", KeyPress{protocol::key_of('p'), KeyPress::alt}},
      Case{"\xf0", RawByte{0xf0}}, Case{"\x1b[<2;300;4m", MouseReport{2, true, {299, 3}}},
      Case{"\x1b[M \xff%", MouseReport{0, false, {222, 4}}});
  CAPTURE(bytes);
  CHECK(inputs_in({bytes}) == std::vector{input});
  CHECK(inputs_in({bytes + 'y'}) == std::vector<Input>{input, KeyPress{protocol::key_of('y')}});
}

TEST_CASE("a terminal's own keys are read from its description") {
  CHECK(decoded({"\x1b"
                 "A\x1bp\r\x1bh"},
                "hp2392") == "Up F1 Home");
  CHECK(decoded({"\x9b", "B"}, "vt220-8bit") == "Down");
  CHECK(decoded({"\x1b[7$j"}, "rxvt") == "Shift-Home j");
}

TEST_CASE("under every installed terminal name, text and the described keys come through") {
  std::string text;
  std::vector<std::string> names;
  for (char character = ' '; character <= '~'; ++character) {
    text += character;
    names.push_back(protocol::name(protocol::key_of(character)));
  }
  const std::string expected = joined(names, " ") + " Enter Backspace Tab Esc";
  for (const std::string& term : test::installed_terminal_names()) {
    CAPTURE(term);
    REQUIRE(decoded({text + "\r\x7f\t\x1b"}, safe_terminal_name(term)) == expected);
    KeyDecoder decoder(term);
    for (const DescribedKey& key : described_keys(term)) {
      decoder.push(key.bytes);
      decoder.stop_waiting();
      REQUIRE((decoder.next() && !decoder.next()));
    }
  }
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
