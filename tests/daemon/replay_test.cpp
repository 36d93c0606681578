#include <catch2/catch.hpp>
#include <unistd.h>

#include "daemon/base/system/logging.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "daemon/play/fork.hpp"
#include "daemon/viewing/replay/replay_player.hpp"
#include "game/engine/run/run.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::daemon {
namespace {

using protocol::EventKind;

protocol::Log log_of_keys(std::string_view keys) {
  protocol::Log log;
  for (const char key : keys) {
    log.push_back(protocol::key_event(protocol::key_of(key)));
  }
  return log;
}

std::string rows_of(const protocol::Screen& screen) {
  std::string text;
  for (int row = 0; row < screen.size().rows; ++row) {
    text += screen.row_text(row) + '\n';
  }
  return text;
}

struct ReplayFixture {
  ReplayFixture() { silence_log(); }

  GameSoFar game_of(const protocol::Log& log,
                    const std::filesystem::path& engine = test::real_engine()) const {
    return {Engine::load(sandbox, test::contents_of(engine)), setup, protocol::encode_events(log)};
  }

  std::unique_ptr<LogSource> source_of(const protocol::Log& log, int step = 0) {
    return std::make_unique<LogSource>(loop, sandbox, TimedGame(game_of(log)), protocol::Size{},
                                       step);
  }

  /// Runs the loop, which `on_change` stops for another look.
  void run_until(const std::function<bool()>& holds) {
    bool is_late = false;
    Timer deadline(loop);
    deadline.start(std::chrono::minutes(1), [&] {
      is_late = true;
      loop.stop();
    });
    while (!is_late && !holds()) {
      loop.run();
    }
    REQUIRE_FALSE(is_late);
  }

  protocol::Setup setup = test::practice_setup("moth");
  Loop loop;
  Sandbox sandbox;
  int changes = 0;
  Task on_change = [this] {
    ++changes;
    loop.stop();
  };
};

}  // namespace

TEST_CASE_METHOD(ReplayFixture,
                 "a viewer follows a growing log and gathers what comes while it is busy") {
  Viewer viewer(loop, sandbox, game_of(log_of_keys("\r.")), {100, 30}, "", on_change);
  CHECK_FALSE(viewer.has_frame());
  run_until([&] { return viewer.has_frame(); });
  CHECK(rows_of(viewer.screen()) == test::screen_after(setup, "\r.", {100, 30}));

  changes = 0;
  for (int count = 0; count < 5; ++count) {
    viewer.feed(log_of_keys("."));
  }
  CHECK(changes == 0);
  run_until([&] { return viewer.status().number("events") == 7; });
  CHECK(changes == 2);

  viewer.feed(protocol::Log(2000, protocol::resize_event({})));
  viewer.resize({80, 24});
  run_until([&] { return viewer.status().number("events") == 2007; });
  CHECK(viewer.screen().size() == protocol::Size{80, 24});
}

TEST_CASE_METHOD(ReplayFixture, "a viewer whose engine is killed comes back at the same place") {
  Viewer viewer(loop, sandbox, game_of(log_of_keys("\r..?")), {}, "", on_change, 4);
  run_until([&] { return viewer.has_frame(); });
  kill(test::children_of(getpid(), "gloam-engine").at(0), SIGKILL);
  viewer.seek(2);
  run_until([&] { return viewer.has_arrived(); });
  CHECK(rows_of(viewer.screen()) == test::screen_after(setup, "\r."));
  CHECK(viewer.milestones().size() == 1);
}

TEST_CASE_METHOD(ReplayFixture, "a viewer gives up on a fatal key until it is voided") {
  setup.player = "crasher";
  Viewer viewer(loop, sandbox, game_of(log_of_keys("\r.!"), test::stand_in_engine()), {}, "",
                on_change);
  run_until([&] { return viewer.has_frame(); });
  CHECK_THAT(rows_of(viewer.screen()), Catch::Contains("cannot be shown"));
  viewer.feed({{.kind = EventKind::voided, .value = 2}});
  run_until([&] { return viewer.status().number("events") == 4; });
  CHECK_THAT(rows_of(viewer.screen()), Catch::Contains("Turn 1") && !Catch::Contains("cannot"));
}

TEST_CASE_METHOD(ReplayFixture, "rewinding a live game starts paused and returns at its end") {
  ReplayPlayer player(loop, source_of(log_of_keys('\r' + std::string(59, '~')), 10),
                      {.is_live = true, .may_take_over = true}, on_change);
  run_until([&] { return changes > 0; });
  CHECK(player.position() == 10);
  CHECK_FALSE(player.is_playing());
  for (const char key : std::string_view("ty")) {
    player.on_key(protocol::key_of(key));
  }
  CHECK(player.take_action() == ReplayPlayer::Action::stay);
  player.on_key(protocol::Key::end);
  CHECK(player.take_action() == ReplayPlayer::Action::leave);
  CHECK(player.take_action() == ReplayPlayer::Action::stay);

  player.feed(log_of_keys("~~~"));
  for (const char key : std::string_view("++++++ ")) {
    player.on_key(protocol::key_of(key));
  }
  CHECK(player.is_playing());
  changes = 0;
  run_until([&] { return player.take_action() == ReplayPlayer::Action::leave; });
  run_until([&] { return player.position() == 63; });
  CHECK(changes < 10);
}

TEST_CASE_METHOD(ReplayFixture,
                 "keys typed ahead of the engine act on the place that they follow") {
  ReplayPlayer player(loop, source_of(log_of_keys("\r......")), {.may_take_over = true}, on_change);
  for (const char key : std::string_view("g3\r.ty")) {
    player.on_key(protocol::key_of(key));
  }
  run_until([&] { return player.take_action() == ReplayPlayer::Action::take_over; });
  CHECK(player.position() == 5);
}

TEST_CASE("a timeline shortens idle gaps and leaves out voided keys") {
  const auto key = [](std::uint32_t delay_cs) {
    return protocol::key_event(protocol::Key::tab, delay_cs);
  };
  const Timeline timeline({key(0),
                           {.kind = EventKind::detach, .delay_cs = 30},
                           key(20),
                           key(5),
                           key(4'000'000'000),
                           {.kind = EventKind::voided, .value = 3}});
  std::vector<std::pair<int, int>> steps;
  for (const Timeline::Step& step : timeline.steps()) {
    steps.emplace_back(step.position, step.pause.count());
  }
  CHECK(steps == std::vector<std::pair<int, int>>{{1, 20}, {3, 500}, {5, 2000}});
}

TEST_CASE("a fork is the same game under another name and cannot be ranked") {
  protocol::Replay game = test::bot_replay("won");
  game.log.resize(200);
  for (const protocol::Event& event : log_of_keys("\x1bS")) {
    game.log.push_back(event);
  }
  game.log.push_back({.kind = EventKind::attach});
  game.log.push_back(protocol::key_event(protocol::key_of('v')));
  game.log.push_back(protocol::key_event(protocol::key_of('.')));
  game.log.push_back({.kind = EventKind::voided, .value = 203});
  const auto hash_after = [](const protocol::Setup& setup, const protocol::Log& log) {
    engine::Run run(setup);
    for (const protocol::Event& event : log) {
      run.apply(event);
    }
    CHECK_FALSE(run.disagreement());
    return run.game().hash();
  };
  protocol::Replay fork{.setup = game.setup, .log = forked_log(game.log, 205, 17)};
  fork.setup.player = "bob";
  fork.setup.id = 99;
  CHECK(hash_after(fork.setup, fork.log) ==
        hash_after(game.setup, protocol::without_voided_keys(game.log)));
  CHECK(protocol::count_events(fork.log, EventKind::checkpoint) == 0);
  CHECK(protocol::count_events(fork.log, EventKind::voided) == 0);
  CHECK(fork.log.back() == protocol::Event{.kind = static_cast<EventKind>(68), .value = 17});

  fork.setup.seed_text.clear();
  fork.commitments = protocol::commit_to(fork.setup);
  CHECK(objection_to_setup(fork).empty());
  fork.ranked = true;
  CHECK_THAT(objection_to_setup(fork), Catch::Contains("taken over"));
}

}  // namespace gloam::daemon
