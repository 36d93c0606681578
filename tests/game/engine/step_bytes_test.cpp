#include <catch2/catch.hpp>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "game/engine/curses/curses_terminal.hpp"
#include "game/engine/curses/shift.hpp"
#include "game/protocol/terminal/strokes.hpp"
#include "game/rules/knowledge/view.hpp"
#include "game/tools/batch/batch.hpp"
#include "game/tools/bot/play.hpp"
#include "game/ui/game.hpp"
#include "tests/support/fixtures/emulator.hpp"

namespace gloam::engine {
namespace {

/// While it lives, standard output is a scratch file, as in an engine's sandbox.
class ScratchOutput {
 public:
  ScratchOutput() {
    std::fflush(stdout);
    dup2(fileno(file_.get()), STDOUT_FILENO);
  }
  ScratchOutput(const ScratchOutput&) = delete;
  ScratchOutput& operator=(const ScratchOutput&) = delete;
  ~ScratchOutput() {
    dup2(saved_, STDOUT_FILENO);
    close(saved_);
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
  int saved_ = dup(STDOUT_FILENO);
};

struct StepCounts {
  std::size_t steps = 0;
  std::size_t bytes = 0;
  int scrolls = 0;
  /// The first way in which the terminal did not show what was drawn.
  std::string fault;
};

/// Paints each step of a game, after the screen that it was taken from.
class StepMeter {
 public:
  void follow(const protocol::Setup& setup, std::span<const protocol::Event> log) {
    ui::Game game(setup);
    ui::Viewport viewport;
    protocol::Screen screen;
    for (const protocol::Event& event : log) {
      const protocol::Screen before = screen;
      const int turn = game.turns();
      const core::Point from = turn > 0 ? game.view().self().at : core::Point{};
      game.apply(event);
      game.draw(screen, viewport);
      if (turn > 0 && game.turns() == turn + 1 && game.view().self().at != from &&
          std::string_view("hjklyubn").find(protocol::ascii(protocol::key_of(event.value))) !=
              std::string_view::npos) {
        paint(before);
        counts.bytes += paint(screen);
        ++counts.steps;
      }
    }
  }

  StepCounts counts;

 private:
  std::size_t paint(const protocol::Screen& screen) {
    const std::string bytes = terminal_.paint(screen, {});
    emulator_.feed(bytes);
    // Comparing is slow, so it is done only after a paint that used a scrolling region.
    if (bytes.find("\x1b[r") != std::string::npos && counts.fault.empty()) {
      ++counts.scrolls;
      counts.fault = emulator_.difference_from(screen, {.has_unicode = true});
    }
    return bytes.size();
  }

  ScratchOutput output_;
  CursesTerminal terminal_{"xterm-256color", true};
  test::Emulator emulator_{protocol::standard_size};
};

StepCounts count_bot_steps(int games, std::size_t most_events) {
  StepMeter meter;
  for (int number = 1; number <= games; ++number) {
    const protocol::Setup setup = tools::setup_for(ui::modes().front(), std::to_string(number));
    const protocol::Log log = tools::play_game(setup).log;
    meter.follow(setup, std::span(log).first(std::min(log.size(), most_events)));
  }
  return meter.counts;
}

/// Each row is full of a letter of its own.
protocol::Screen lettered_rows() {
  protocol::Screen screen;
  for (int row = 0; row < screen.size().rows; ++row) {
    screen.write(0, row, std::string(screen.size().columns, static_cast<char>('a' + row)));
  }
  return screen;
}

}  // namespace

TEST_CASE("a step of a descent takes under 400 bytes and scrolling leaves the right picture") {
  const StepCounts counts = count_bot_steps(3, 4000);
  CHECK_THAT(counts.fault, Catch::Equals(""));
  CHECK(counts.scrolls >= 10);
  REQUIRE(counts.steps >= 500);
  CHECK(counts.bytes / counts.steps < 400);
}

TEST_CASE("rows that have moved together are found") {
  const Shift shift = GENERATE(Shift{0, 18, 7}, Shift{0, 18, -7}, Shift{9, 23, 1});
  const protocol::Screen before = lettered_rows();
  protocol::Screen after = shifted(before, shift);
  CHECK(after.row_text(10) == before.row_text(10 + shift.distance));
  CHECK(best_shift(before, after) == shift);
}

TEST_CASE("rows that have changed where they are do not scroll") {
  protocol::Screen after = lettered_rows();
  for (int row = 0; row < after.size().rows; ++row) {
    after.write(0, row, std::string(50, '#'));
  }
  CHECK_FALSE(best_shift(lettered_rows(), after));
}

TEST_CASE("a paint begins in the ink that the last one left") {
  protocol::Screen after;
  after.write(0, 0, "#", {.foreground = 60});
  after.write(9, 9, "#", {.foreground = 222});
  after.write(0, 12, "#", {.foreground = 60});
  const protocol::Ink lit = mark_for(after.at(9, 9), {}).ink;
  const auto strokes = plan_strokes(protocol::Screen(), after, {}, {{5, 5}, lit});
  REQUIRE(strokes.size() == 3);
  CHECK(strokes.front().ink == lit);
  CHECK(strokes.back().ink.foreground == 60);
}

}  // namespace gloam::engine
