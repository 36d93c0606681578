#include <catch2/catch.hpp>

#include "game/engine/uses/verifying.hpp"
#include "game/engine/uses/viewing.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::engine {
namespace {

using protocol::EventKind;
using protocol::RequestKind;

protocol::Reply followed(const protocol::Setup& setup, const protocol::Log& log) {
  return Verifying(setup).answer({RequestKind::history, protocol::encode_events(log)});
}

std::string text_on(const protocol::Screen& screen) {
  std::string text;
  for (int row = 0; row < screen.size().rows; ++row) {
    text += screen.row_text(row) + '\n';
  }
  return text;
}

}  // namespace

TEST_CASE("a log gives its result in one piece or event by event") {
  const protocol::Replay game = test::bot_replay("won");
  CHECK(followed(game.setup, game.log).ending.value().result == game.result);

  Verifying stepwise(game.setup);
  std::vector<protocol::Ending> endings;
  for (const protocol::Event& event : game.log) {
    const auto reply = stepwise.answer({RequestKind::events, protocol::encode_events({&event, 1})});
    REQUIRE_FALSE(reply.disagreement);
    if (reply.ending) {
      endings.push_back(*reply.ending);
    }
  }
  REQUIRE(endings.size() == 1);
  CHECK(endings.front().result == game.result);
}

TEST_CASE("any changed key is caught by the next checkpoint or the result") {
  const protocol::Replay game = test::bot_replay("died");
  for (std::size_t index = 0; index < game.log.size(); index += 7) {
    if (game.log[index].kind != EventKind::key) {
      continue;
    }
    protocol::Log log = game.log;
    log[index].value = '~';  // This key does nothing.
    const auto reply = followed(game.setup, log);
    const auto next = std::ranges::find(log.begin() + static_cast<long>(index), log.end(),
                                        EventKind::checkpoint, &protocol::Event::kind);
    CAPTURE(index);
    if (next != log.end()) {
      CHECK(reply.disagreement.value().event == next - log.begin());
    } else {
      CHECK((!reply.ending || reply.ending->result != game.result));
    }
  }
}

TEST_CASE("a later kind of event is skipped only if it is marked as safe") {
  const protocol::Setup setup = test::practice_setup("moth");
  CHECK_FALSE(followed(setup, {{.kind = static_cast<EventKind>(79)}}).disagreement);
  const auto reply = followed(setup, {protocol::resize_event({}), {static_cast<EventKind>(15)}});
  CHECK(reply.disagreement.value().event == 1);
}

TEST_CASE("an options event replaces all the options") {
  ui::Game game(test::practice_setup("moth"));
  CHECK(game.options().empty());
  const protocol::Fields unguarded{{"held_key_guard", "off"}};
  game.apply({.kind = EventKind::options, .data = unguarded.encode()});
  CHECK(game.options() == unguarded);
  game.apply({.kind = EventKind::options});
  CHECK(game.options().empty());
}

TEST_CASE("a viewer shows any point of a log at any size") {
  const protocol::Setup setup = test::practice_setup("moth");
  const std::string keys = "\r..?";
  protocol::Log log;
  for (const char key : keys) {
    log.push_back(protocol::key_event(protocol::key_of(key)));
  }
  Viewing viewer(setup);
  protocol::Screen screen;
  const auto shown_after = [&](RequestKind kind, const std::string& body) {
    protocol::apply_difference(screen, viewer.answer({kind, body}).cells);
    return text_on(screen);
  };
  CHECK(shown_after(RequestKind::events, protocol::encode_events(log)) ==
        test::screen_after(setup, keys));
  for (const int count : {1, 3, 0, 2}) {
    CHECK(shown_after(RequestKind::seek,
                      protocol::Fields{{"events", std::to_string(count)}}.encode()) ==
          test::screen_after(setup, keys.substr(0, count)));
  }
  CHECK(shown_after(RequestKind::display,
                    protocol::Fields{{"columns", "132"}, {"rows", "50"}}.encode()) ==
        test::screen_after(setup, "\r.", {132, 50}));
}

}  // namespace gloam::engine
