#include <catch2/catch.hpp>

#include <regex>

#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/server/lane_sizes.hpp"
#include "daemon/terminal/painter.hpp"
#include "daemon/viewing/replay/replay_cursor.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/emulator.hpp"
#include "tests/support/fixtures/games.hpp"

// These test what reaches a terminal, with the toy engine.
namespace gloam::daemon {
namespace {

using Frames = std::vector<int>;

Frames frames_in(const std::string& text) {
  const std::regex mark("<([0-9]+)>");
  Frames frames;
  for (std::sregex_iterator found(text.begin(), text.end(), mark), end; found != end; ++found) {
    frames.push_back(std::stoi((*found)[1]));
  }
  return frames;
}

struct PaintingFixture {
  /// Whatever can change the answer must stop the loop.
  void run_until(const std::function<bool()>& holds) {
    bool is_late = false;
    Timer deadline(loop);
    deadline.start(std::chrono::minutes(1), [&] {
      is_late = true;
      loop.stop();
    });
    while (!holds()) {
      loop.run();
      REQUIRE_FALSE(is_late);
    }
  }

  void start(const TerminalKind& kind) {
    terminal.emplace(kind.size);
    player.emplace(Workers(loop, scheduler), sandbox, game,
                   PlayerEngine::Callbacks{[this](const protocol::Reply& reply) {
                                             output += reply.output;
                                             terminal->feed(reply.output);
                                             loop.stop();
                                           },
                                           [](const std::string& cause) { FAIL_CHECK(cause); },
                                           [this] { return wants_frames; }});
    player->restart(kind);
    run_until([&] { return player->is_idle(); });
    viewer.emplace(sandbox, *game.engine.image);
    viewer->ask(start_question(game.setup, {{"use", "view"}}));
    resize_viewer(kind.size);
  }

  void resize_viewer(protocol::Size size) {
    const protocol::Fields display{{"columns", std::to_string(size.columns)},
                                   {"rows", std::to_string(size.rows)}};
    apply_difference(screen,
                     viewer->ask({{protocol::RequestKind::display, display.encode()}}).cells);
  }

  void feed(const protocol::Event& event) {
    output.clear();
    player->feed({event});
    const protocol::Request request{protocol::RequestKind::events,
                                    protocol::encode_events({&event, 1})};
    apply_difference(screen, viewer->ask({request}).cells);
    run_until([&] { return player->is_idle(); });
  }

  void press(char key) { feed(protocol::key_event(protocol::key_of(key))); }

  void await_settling() {
    run_until([&] { return test::contains(terminal->text(), "settled"); });
  }

  Loop loop;
  Scheduler scheduler{Scheduler::connecting_to(""), lane_sizes()};
  std::shared_ptr<void> working = scheduler.start();
  Sandbox sandbox;
  GameSoFar game{Engine::load(sandbox, test::contents_of(test::toy_engine())),
                 test::practice_setup("moth")};
  bool wants_frames = true;
  std::optional<test::Emulator> terminal;
  std::optional<PlayerEngine> player;
  /// The output since the last event.
  std::string output;
  /// The viewer draws `screen`, which is what the terminal should show.
  std::optional<BlockingEngine> viewer;
  protocol::Screen screen;
};

}  // namespace

TEST_CASE_METHOD(PaintingFixture,
                 "every terminal shows exactly what was drawn under every option") {
  const auto [term, colours] = GENERATE(table<std::string, Colours>({
      {"xterm-256color", Colours::full},
      {"tmux-256color", Colours::full},
      {"screen-256color", Colours::full},
      {"putty-256color", Colours::full},
      {"xterm-16color", Colours::sixteen},
      {"xterm", Colours::eight},
      {"screen", Colours::eight},
      {"linux", Colours::eight},
      {"vt100", Colours::none},
  }));
  start({term, {80, 24}, true});
  for (const protocol::Fields& options :
       std::vector<protocol::Fields>{{},
                                     {{"colours", "256"}, {"palette", "colour_blind"}},
                                     {{"colours", "none"}, {"glyphs", "ascii"}},
                                     {{"colours", "16"}, {"dark_grey", "blue"}},
                                     {}}) {
    const Palette palette = with_options({colours, true}, options);
    feed({.kind = protocol::EventKind::options, .data = options.encode()});
    for (const char key : std::string_view("rrrrrmm.r")) {
      CAPTURE(term, options.encode(), key);
      REQUIRE_THAT(terminal->difference_from(screen, palette), Catch::Equals(""));
      press(key);
    }
    const protocol::Size size{screen.size().columns + 7, screen.size().rows + 5};
    terminal->resize(size);
    player->resize(size);
    resize_viewer(size);
    run_until([&] { return player->is_idle(); });
  }
}

TEST_CASE_METHOD(PaintingFixture,
                 "a step under a lantern is cheap for a player and for a watcher") {
  constexpr int steps = 30;
  start({GENERATE("xterm-256color", "tmux-256color"), {80, 24}, true});
  press('m');
  std::size_t cells = 0;
  std::size_t to_player = 0;
  std::size_t to_watcher = 0;
  for (int step = 0; step < steps; ++step) {
    const protocol::Screen before = screen;
    press('m');
    for (std::size_t index = 0; index < screen.cells().size(); ++index) {
      cells += screen.cells()[index] != before.cells()[index] ? 1 : 0;
    }
    to_player += output.size();
    to_watcher += paint(before, screen, {Colours::full, true}).size();
  }
  CHECK(cells / steps >= 50);
  // Hardly two of these cells touch, and each takes two bytes in UTF-8.
  CHECK(to_player < 9 * cells);
  CHECK(to_watcher < 9 * cells);
}

TEST_CASE_METHOD(PaintingFixture,
                 "an animation runs to the settled screen in at most twelve frames") {
  start({"xterm", {}});
  press('a');
  await_settling();
  CHECK(frames_in(output) == Frames{0, 1, 2});
  press('A');
  await_settling();
  CHECK(frames_in(output) == Frames{0, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000, 1100});
}

TEST_CASE_METHOD(PaintingFixture, "a key cuts an animation short") {
  start({"xterm", {}});
  press('A');
  press('.');
  CHECK_THAT(terminal->text(), Catch::Contains("Turn 2, settled") && !Catch::Contains("<"));
  press('a');
  await_settling();
  CHECK(frames_in(output) == Frames{0, 1, 2});
}

TEST_CASE_METHOD(PaintingFixture, "a slow client and an older engine get no frames") {
  Frames expected;
  SECTION("an engine that does not list the feature") { game.engine.hello.erase("features"); }
  SECTION("slow from the start") { wants_frames = false; }
  SECTION("slow after the first frame") { expected = {0}; }
  start({"xterm", {}});
  press('A');
  wants_frames = false;
  await_settling();
  CHECK(frames_in(output) == expected);
}

TEST_CASE_METHOD(PaintingFixture, "a replay is animated at its own speed and not when hurried") {
  game.encoded_log =
      protocol::encode_events(protocol::Log{protocol::key_event(protocol::key_of('a'))});
  std::string shown;
  std::optional<ReplayCursor> cursor;
  const auto on_frame = [&] {
    for (int row = 0; row < 24; ++row) {
      shown += cursor->source().screen().row_text(row);
    }
    loop.stop();
  };
  cursor.emplace(loop,
                 std::make_unique<LogSource>(loop, sandbox, TimedGame(game), protocol::Size{}),
                 ReplayCursor::Callbacks{on_frame, [] {}});
  run_until([&] { return cursor->source().knows_place(); });
  Frames expected;
  SECTION("playing") {
    cursor->play();
    expected = {0, 1, 2};
  }
  SECTION("fast") {
    cursor->set_speed(1);
    cursor->play();
  }
  SECTION("seeking") { cursor->go_to(1); }
  run_until([&] { return test::contains(shown, "Turn 1, settled"); });
  CHECK(frames_in(shown) == expected);
}

}  // namespace gloam::daemon
