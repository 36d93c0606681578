#include <cstdlib>

#include "ops/bench/clients/painted_text.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/long_game.hpp"
#include "ops/bench/fixtures/timings.hpp"

namespace gloam::ops {
namespace {

/// A watcher who reads the screen, since a seek's first bytes only close its prompt.
class Seeker {
 public:
  Seeker(BenchFixture& fixture, const SshPlayer& player)
      : client_(fixture.connect_as("play", "watch " + player.name())) {}

  void press(protocol::Key key) { client_.press(key); }

  void await_text(const std::string& text) {
    while (screen_.text().find(text) == std::string::npos) {
      read_more(text);
    }
  }

  /// A seek ends after a whole key, which may take many turns.
  void await_turn(std::int64_t turn) {
    constexpr std::int64_t most_turns_per_key = 300;
    while (shown_turn() < turn || shown_turn() > turn + most_turns_per_key) {
      read_more("turn " + std::to_string(turn));
    }
  }

 private:
  std::int64_t shown_turn() const {
    constexpr std::string_view label = "Turn ";
    const std::size_t at = screen_.text().find(label);
    return at == std::string::npos ? -1
                                   : std::strtol(&screen_.text()[at + label.size()], nullptr, 10);
  }

  void read_more(const std::string& awaited) {
    const std::string bytes = client_.read(std::chrono::seconds(10));
    if (bytes.empty()) {
      throw std::runtime_error("the replay never showed " + awaited);
    }
    screen_.feed(bytes);
  }

  SshPlayer client_;
  PaintedText screen_;
};

}  // namespace

Figures measure_seek(BenchFixture& fixture) {
  using Clock = Timings::Clock;
  constexpr int seek_count = 200;
  // The stride is prime and over a third of the game, so seeks go far, both ways, and everywhere.
  constexpr std::int64_t stride = 7919;
  const LongGame game = play_long_game(fixture);
  Seeker seeker(fixture, game.player);
  seeker.await_text("Turn " + std::to_string(game.turns));

  Timings opening;
  auto start = Clock::now();
  seeker.press(protocol::key_of('r'));
  seeker.await_text("Paused");
  opening.add_since(start);

  Timings prompts;
  Timings seeks;
  for (int index = 1; index <= seek_count; ++index) {
    const std::int64_t turn = 1 + index * stride % game.turns;
    start = Clock::now();
    seeker.press(protocol::key_of('g'));
    seeker.await_text("Go to a turn");
    prompts.add_since(start);
    for (const char digit : std::to_string(turn)) {
      seeker.press(protocol::key_of(digit));
    }
    seeker.await_text(": " + std::to_string(turn));
    start = Clock::now();
    seeker.press(protocol::Key::enter);
    seeker.await_turn(turn);
    seeks.add_since(start);
  }
  return {{"median_ms", seeks.percentile(50)},
          {"worst_ms", seeks.percentile(100)},
          {"opening_ms", opening.percentile(50)},
          {"prompt_key_median_ms", prompts.percentile(50)},
          {"seek_to_prompt_key_ratio", seeks.percentile(50) / prompts.percentile(50)},
          {"turns", static_cast<double>(game.turns)}};
}

}  // namespace gloam::ops
