#include "game/engine/uses/viewing.hpp"

#include <catch2/catch.hpp>

#include "game/protocol/terminal/screen_difference.hpp"
#include "tests/game/support/playing.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::engine {
namespace {

using Catch::Contains;
using protocol::Fields;
using protocol::RequestKind;

struct ViewerFixture {
  explicit ViewerFixture(const protocol::Replay& game, bool is_seekable = true)
      : viewing(game.setup, is_seekable),
        history(viewing.answer({RequestKind::history, protocol::encode_events(game.log)})) {}

  Fields ask(RequestKind kind, const Fields& fields) {
    const protocol::Reply reply = viewing.answer({kind, fields.encode()});
    protocol::apply_difference(screen, reply.cells);
    return reply.status;
  }
  Fields seek(const std::string& name, std::int64_t value) {
    return ask(RequestKind::seek, {{name, std::to_string(value)}});
  }
  std::string display(const Fields& fields) {
    ask(RequestKind::display, fields);
    return testing::text_of(screen);
  }

  Viewing viewing;
  protocol::Reply history;
  protocol::Screen screen;
};

/// Returns the status after no event, after one, and so on.
std::vector<Fields> statuses_of(const protocol::Replay& game) {
  Run run(game.setup);
  std::vector<Fields> statuses{run.status()};
  for (const protocol::Event& event : game.log) {
    run.apply(event);
    statuses.push_back(run.status());
  }
  return statuses;
}

}  // namespace

TEST_CASE("a seek finds the same state whatever snapshots there are") {
  protocol::Replay game = test::bot_replay("won");
  // The padding puts enough events between the keys for the snapshots to be thinned twice.
  protocol::Log padded;
  for (const protocol::Event& event : game.log) {
    padded.insert(padded.end(), 40, protocol::resize_event({}));
    padded.push_back(event);
  }
  game.log = padded;
  const std::vector<Fields> statuses = statuses_of(game);
  const std::int64_t last_turn = game.result.number("turns");
  ViewerFixture onlooker(game, GENERATE(true, false));
  for (std::int64_t round = 0; round < 60; ++round) {
    const std::int64_t events = round * 7919 % std::ssize(statuses);
    CHECK(onlooker.seek("events", events) == statuses[events]);
    const std::int64_t turn = round * 613 % last_turn;
    CHECK(onlooker.seek("turn", turn) == *std::ranges::find_if(statuses, [&](const Fields& status) {
            return status.number("turns") >= turn;
          }));
  }
  CHECK(onlooker.seek("turn", last_turn + 1) == statuses.back());
  CHECK(onlooker.seek("events", -5) == statuses.front());
}

TEST_CASE("a viewer reports the milestones and the status of the whole log") {
  const protocol::Replay game = test::bot_replay("won");
  ViewerFixture onlooker(game);
  CHECK(onlooker.history.status.text("turns") == game.result.text("turns"));
  CHECK(onlooker.history.status.number("ended") == 1);
  CHECK_THAT(onlooker.display({}), Contains("You have won") && !Contains("Press Enter"));
  int depth = 0;
  for (const Fields& milestone : onlooker.history.milestones) {
    if (milestone.text("kind") == "depth") {
      CHECK(milestone.number("depth") == ++depth);
      CHECK(onlooker.seek("events", milestone.number("event")).number("depth") == depth - 1);
      CHECK(onlooker.seek("events", milestone.number("event") + 1).number("depth") == depth);
    }
  }
  CHECK(depth == 5);
}

TEST_CASE("danger is low at the start and high before a death") {
  const protocol::Replay game = test::bot_replay("died");
  const std::vector<Fields> statuses = statuses_of(game);
  const auto last_alive =
      std::ranges::find(statuses, "1", [](const Fields& status) { return status.text("ended"); }) -
      1;
  CHECK(statuses[1].number("danger") < 25);
  CHECK(last_alive->number("danger") > 40);
  CHECK(statuses.back().number("danger") == 0);
  CHECK_FALSE(game.result.has("danger"));
}

TEST_CASE("panels show what the player knows and then go away") {
  ViewerFixture onlooker(test::bot_replay("won"));
  onlooker.seek("turn", 400);
  const std::string plain = onlooker.display({});
  CHECK_THAT(onlooker.display({{"panel", "sheet"}}),
             Contains("ada, the ") && Contains("Defence") && Contains("Slain"));
  CHECK_THAT(onlooker.display({{"panel", "pack"}}),
             Contains(" Pack ") && Contains("(worn)") && !Contains("Press its letter"));
  CHECK(onlooker.display({{"panel", ""}}) == plain);
  onlooker.seek("events", 0);
  CHECK_THAT(onlooker.display({{"panel", "sheet"}}), Contains("No character"));
}

TEST_CASE("an overlay stays below the map and no picture changes a hash") {
  const protocol::Replay game = test::bot_replay("died");
  const std::string lines =
      "Watching: bob, eve\n" + std::string(500, 'x') + "\n\x1b[2J\nfourth\nfifth";
  Run run(game.setup);
  bool has_begun = false;

  Picture covered(false);
  Picture paged(true);
  covered.adjust({{"overlay", lines}, {"panel", "sheet"}});
  for (const protocol::Event& event : game.log) {
    run.apply(event);
    paged.adjust({{"panel", run.events_applied() % 2 == 0 ? "sheet" : "pack"}});
    paged.draw(run, {});
    const protocol::Screen& after = covered.draw(run, {});
    constexpr int least_rows_of_game = 19;
    for (int row = 0; row < least_rows_of_game; ++row) {
      REQUIRE(after.row_text(row).find("Watching") == std::string::npos);
    }

    if (!std::exchange(has_begun, run.status().number("depth") > 0) && has_begun) {
      CHECK_THAT(testing::text_of(after), Contains("| Watching: bob, eve") && Contains("x...") &&
                                              Contains("?[2J") && Contains("fourth") &&
                                              !Contains("fifth"));
    }
  }
  CHECK(run.ending().result == game.result);
  covered.adjust({{"overlay", ""}});
  CHECK_THAT(testing::text_of(covered.draw(run, {})), !Contains("Watching"));
}

TEST_CASE("the map is back where it was when an overlay has gone") {
  const protocol::Replay game = test::bot_replay("died");
  Run run(game.setup);
  Picture plain(false);
  Picture told(false);
  for (const protocol::Event& event : game.log) {
    run.apply(event);
    told.adjust({{"overlay", "one\ntwo\nthree\nfour"}});
    told.draw(run, {});
    told.adjust({{"overlay", ""}});
    REQUIRE(testing::text_of(told.draw(run, {})) == testing::text_of(plain.draw(run, {})));
  }
}

}  // namespace gloam::engine
