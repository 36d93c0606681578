#include <catch2/catch.hpp>

#include <sstream>

#include "game/engine/uses/picture.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::engine {
namespace {

const protocol::Event a_time_out{.kind = protocol::EventKind::time_out};

Run run_after_keys(std::string_view keys) {
  Run run(test::practice_setup("moth"));
  for (const char key : keys) {
    run.apply(protocol::key_event(protocol::key_of(key)));
  }
  return run;
}

std::string picture_of(const Run& run, const protocol::Fields& display = {}) {
  Picture picture(/*is_for_onlooker=*/false);
  picture.adjust(display);
  const protocol::Screen& screen = picture.draw(run, std::nullopt);
  std::string text;
  for (int row = 0; row < screen.size().rows; ++row) {
    text += screen.row_text(row) + '\n';
  }
  return text;
}

}  // namespace

TEST_CASE("a time-out closes whatever is open and waits one turn") {
  const std::string keys = GENERATE("", "\t", "?", "=", "Qye", "\r", "\ri", "\ri\r", "\rx", "\rX",
                                    "\r/", "\r?\r", "\r=", "\rQyes", "\r\x06rat");
  CAPTURE(keys);
  Run run = run_after_keys(keys);
  run.apply(a_time_out);
  CHECK(run.game().turns() == 1);
  CHECK_THAT(picture_of(run), Catch::Contains("Your time runs out, and you wait."));
  // Whatever was open, and wherever the first screen's cursors were, the same game is on the map.
  Run plain = run_after_keys("\r");
  plain.apply(a_time_out);
  for (Run* const either : {&run, &plain}) {
    either->apply(protocol::key_event(protocol::key_of('.')));
  }
  CHECK(run.game().turns() == 2);
  CHECK(picture_of(run) == picture_of(plain));
}

TEST_CASE("time-outs are in the checkpoints' chain and are not counted as keys") {
  Run timed = run_after_keys("\r");
  Run typed = timed;
  for (std::uint32_t step = 1; step < Run::keys_per_checkpoint; ++step) {
    timed.apply(a_time_out);
    typed.apply(step == 5 ? protocol::key_event(protocol::key_of('.')) : a_time_out);
  }
  CHECK(timed.status().number("keys") == 1);
  CHECK(timed.game().turns() == typed.game().turns());
  CHECK(timed.take_checkpoint().value() != typed.take_checkpoint().value());
}

TEST_CASE("a clock event changes nothing") {
  Run run = run_after_keys("\r.");
  const protocol::Bytes32 before = run.game().hash();
  run.apply({.kind = protocol::EventKind::clock, .data = "anything"});
  CHECK_FALSE(run.disagreement());
  CHECK(run.game().hash() == before);
}

TEST_CASE("the clock is shown on every screen and hides nothing") {
  const Run run = run_after_keys(GENERATE("", "\r", "\r~", "\rx", "\ri", "\r?", "\rm"));
  const std::string with_clock = picture_of(
      run, {{"clock", "Move 0:07  Bank 2:00\nCtrl-G pauses (3 left)"}, {"notice", "Hear ye"}});
  CHECK_THAT(with_clock,
             Catch::Contains("Move 0:07  Bank 2:00") && Catch::Contains("Ctrl-G pauses (3 left)"));
  std::istringstream words(picture_of(run, {{"notice", "Hear ye"}}));
  for (std::string word; words >> word;) {
    CHECK_THAT(with_clock, Catch::Contains(word));
  }
}

}  // namespace gloam::engine
