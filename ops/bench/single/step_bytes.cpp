#include <algorithm>

#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/cli/local/local_engines.hpp"

namespace gloam::ops {
namespace {

using namespace std::chrono_literals;
using protocol::Key;

struct StepTotals {
  double steps = 0;
  double bytes = 0;
  double cells = 0;
};

bool is_movement(Key key) {
  return (key >= Key::up && key <= Key::right) ||
         std::string_view("hjklyubn").find(protocol::ascii(key)) != std::string_view::npos;
}

double count_changed(const protocol::Screen& before, const protocol::Screen& after) {
  double count = 0;
  for (std::size_t index = 0; index < after.cells().size(); ++index) {
    count += before.cells()[index] != after.cells()[index] ? 1 : 0;
  }
  return count;
}

// Movement keys also attack and open doors, so this checks that the player's symbol moved.
bool has_player_moved(const protocol::Screen& before, const protocol::Screen& after) {
  return !std::ranges::equal(before.cells(), after.cells(), [](const auto& was, const auto& is) {
    return (was.ascii == '@') == (is.ascii == '@');
  });
}

/// A game over SSH, beside an engine of the benchmark's own that says what each key does.
class Walker {
 public:
  Walker(BenchFixture& fixture, const protocol::Replay& game, protocol::Size size)
      : shadow_(sandbox_, *LocalEngines(fixture.settings(), sandbox_).current().engine.image),
        player_(fixture.begin(game, size)) {
    const protocol::Fields display{{"columns", std::to_string(size.columns)},
                                   {"rows", std::to_string(size.rows)}};
    shadow_.ask(daemon::start_question(game.setup, {{"use", "view"}}));
    apply_difference(screen_,
                     shadow_.ask({{protocol::RequestKind::display, display.encode()}}).cells);
    player_.await_quiet(100ms);
  }

  /// Counts the key if it is a step.
  void press(Key key, StepTotals& totals) {
    const protocol::Screen before = screen_;
    const protocol::Reply reply = shadow_.ask(
        {{protocol::RequestKind::events, encode_events(protocol::Log{key_event(key)})}, 1});
    if (reply.status.number("ended") != 0) {
      return;
    }
    apply_difference(screen_, reply.cells);
    const std::int64_t turns = reply.status.number("turns") - turn_;
    turn_ += turns;
    player_.press(key);
    std::size_t bytes = player_.await_output(turns > 0 ? 10s : screen_ != before ? 1s : 20ms);
    bytes += player_.await_quiet(1ms);
    // After a key that took no turn, the letter may be a choice in a menu.
    if (std::exchange(has_just_acted_, turns > 0) && turns == 1 && is_movement(key) &&
        has_player_moved(before, screen_)) {
      ++totals.steps;
      totals.bytes += static_cast<double>(bytes);
      totals.cells += count_changed(before, screen_);
    }
  }

 private:
  daemon::Sandbox sandbox_;
  daemon::BlockingEngine shadow_;
  SshPlayer player_;
  protocol::Screen screen_;
  std::int64_t turn_ = 0;
  bool has_just_acted_ = false;
};

// `most_keys` is enough to pass the town and several branches. The bot mostly crosses open floor by
// exploring, so each game ends with some single steps.
void measure_steps_at(BenchFixture& fixture, const std::vector<protocol::Replay>& games,
                      protocol::Size size, Figures& figures) {
  constexpr std::size_t most_games = 2;
  constexpr std::size_t most_keys = 3000;
  StepTotals by_bot;
  StepTotals strolling;
  for (const protocol::Replay& game : std::span(games).first(std::min(games.size(), most_games))) {
    Walker walker(fixture, game, size);
    const std::vector<Key> keys = keys_of(game.log);
    for (const Key key : std::span(keys).first(std::min(keys.size() * 3 / 4, most_keys))) {
      walker.press(key, by_bot);
    }
    walker.press(Key::escape, strolling);
    for (const char direction : std::string_view("hlkjynublhjknybuhlkj")) {
      for (int count = 0; count < 4; ++count) {
        walker.press(protocol::key_of(direction), strolling);
      }
    }
  }
  const double steps = by_bot.steps + strolling.steps;
  if (steps == 0) {
    throw std::runtime_error("no key made a single step");
  }
  const std::string at = "_at_" + std::to_string(size.columns) + 'x' + std::to_string(size.rows);
  figures.insert(figures.end(), {{"bytes" + at, (by_bot.bytes + strolling.bytes) / steps},
                                 {"cells" + at, (by_bot.cells + strolling.cells) / steps},
                                 {"steps" + at, steps},
                                 {"steps_by_bot" + at, by_bot.steps}});
}

}  // namespace

Figures measure_step(BenchFixture& fixture) {
  const std::vector<protocol::Replay> games = fixture.bot_descents();
  Figures figures;
  measure_steps_at(fixture, games, {80, 24}, figures);
  measure_steps_at(fixture, games, {160, 50}, figures);
  return figures;
}

}  // namespace gloam::ops
