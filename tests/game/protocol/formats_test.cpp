#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include "game/protocol/replay/packed_log.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "game/protocol/wire/messages.hpp"
#include "tests/support/fixtures/generators.hpp"

namespace gloam::protocol {

TEST_CASE("numbers are LEB128 and refuse what does not fit") {
  Writer out;
  out.number(300);
  CHECK(out.bytes() == "\xac\x02");
  CHECK_THROWS_AS(Reader("\xac\x02").number(299), FormatError);
  CHECK_THROWS_AS(Reader("\xac").number(), FormatError);
  CHECK_THROWS_AS(Reader("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02").number(), FormatError);
  rc::prop("any number reads back", [](std::uint64_t number) {
    Writer writer;
    writer.number(number);
    RC_ASSERT(Reader(writer.bytes()).number() == number);
  });
}

TEST_CASE("the stored spelling of events does not change") {
  const Log log{key_event(key_of('o'), 25), key_event(Key::up), resize_event({80, 24}),
                checkpoint_event({1, "12345678"}, 3)};
  CHECK(to_hex(encode_events(log)) ==
        "01196f"
        "01008001"
        "40009880c002"
        "c10002083132333435363738");
  CHECK(to_hex(encode_events(Log{{.value = 'o', .seat = 2}})) == "21006f");
}

TEST_CASE("logs read back as they were written") {
  rc::prop("plain and packed", [] {
    const Log log = *test::any_log();
    RC_ASSERT(decode_events(encode_events(log)) == log);
    RC_ASSERT(unpack_log(pack_log(log)) == log);
  });
}

TEST_CASE("a packed log past the limit is refused") {
  CHECK_THROWS_WITH(unpack_log(pack_log(Log(most_events + 1))), Catch::Contains("too large"));
  const Event bulky{.kind = EventKind::options, .data = std::string(4096, 'x')};
  CHECK_THROWS_WITH(unpack_log(pack_log(Log(5000, bulky))), Catch::Contains("16 MiB"));
}

TEST_CASE("a void replaces its key and nothing else") {
  const Event void_event{.kind = EventKind::voided, .value = 1};
  const Log log{key_event(key_of('a')), key_event(key_of('b')), void_event};
  CHECK(without_voided_keys(log) == Log{log[0], void_event, void_event});
  CHECK(without_voided_keys({log[0], log[1], void_event, void_event}) ==
        Log{log[0], void_event, void_event, void_event});
  CHECK_THROWS_AS(without_voided_keys({log[0], void_event}), FormatError);

  CHECK_THROWS_AS(without_voided_keys({log[0], {.kind = EventKind::attach}, void_event}),
                  FormatError);
}

TEST_CASE("a void of a sitting replaces every event since, but a file") {
  const Event key = key_event(key_of('a'));
  const Event file{.kind = EventKind::file, .data = "options"};
  const Event since{.kind = EventKind::voided, .value = 1, .data = std::string(all_since)};
  const auto void_at = [](std::uint64_t index) {
    return Event{.kind = EventKind::voided, .value = index};
  };
  CHECK(without_voided_keys({key, {.kind = EventKind::attach}, file, key, since, key}) ==
        Log{key, void_at(1), file, void_at(3), since, key});
  CHECK_THROWS_AS(without_voided_keys({key, since}), FormatError);
}

TEST_CASE("a reply reads back and unknown sections are skipped") {
  const Reply reply{.hello = {{"modes", "sprint"}},
                    .output = std::string("\x1b[H\0", 4),
                    .cells = "cells",
                    .status = {{"turns", "3"}},
                    .milestones = {{{"kind", "depth"}}, {{"kind", "ember"}}},
                    .checkpoint = Checkpoint{70, "12345678"},
                    .ending = Ending{{{"score", "9"}}, "line\n"},
                    .disagreement = Disagreement{4, "why"},
                    .leave = true,
                    .map = "map"};
  std::string buffer = encode(reply) + "\x01";
  const auto payload = take_frame(buffer);
  REQUIRE(payload);
  CHECK(buffer == "\x01");
  CHECK(decode_reply(*payload) == reply);
  CHECK(decode_reply("\x63\x02hi" + *payload) == reply);
}

TEST_CASE("an engine cannot put controls into a dump or a status") {
  const auto received = [](const Reply& reply) { return decode_reply(encode(reply).substr(4)); };
  CHECK_THROWS_AS(received({.ending = Ending{{}, "\x1b[2J"}}), FormatError);
  CHECK_THROWS_AS(received({.status = {{"place", "a\nb"}}}), FormatError);
  CHECK_THROWS_AS(received({.ending = Ending{{{"cause", "\x9b"}}, ""}}), FormatError);
  CHECK_THROWS_AS(received({.ending = Ending{{}, std::string(most_dump_bytes + 1, 'x')}}),
                  FormatError);
}

TEST_CASE("an oversized frame is refused from its length alone") {
  std::string buffer("\x01\x00\x40\x00", 4);
  CHECK_THROWS_AS(take_frame(buffer), FormatError);
}

TEST_CASE("differences rebuild any screen from any other") {
  rc::prop("with sizes and cursors", [] {
    const Size size = *test::any_size();
    const Screen before = *test::any_screen(*rc::gen::element(size, Size{3, 3}));
    const Screen after = *test::any_screen(size);
    Screen rebuilt = before;
    apply_difference(rebuilt, encode_difference(before, after));
    RC_ASSERT(rebuilt == after);
  });
}

TEST_CASE("a screen holds no control characters") {
  Screen screen({6, 1});
  screen.write(0, 0, "a\x1b\x9b\nb");
  screen.put(5, 0, {.ascii = 'c', .glyph = 0x9b});
  CHECK(screen.row_text(0) == "a???bc");
  CHECK(screen.at(5, 0).glyph == 0);
}

TEST_CASE("no colour but black falls back to black") {
  for (int colour = 0; colour < 256; ++colour) {
    CHECK((basic_colour(colour) == 0) == (colour == 0 || colour == 16));
    CHECK(basic_colour(colour) < 16);
  }
  CHECK(basic_colour(196) == 9);
  CHECK(basic_colour(22) == 2);
}

}  // namespace gloam::protocol
