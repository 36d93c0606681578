#include <cmath>
#include <random>

#include "game/protocol/replay/packed_log.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/fixtures/timings.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::ops {
namespace {

using namespace std::chrono_literals;

/// Plays all but the last key, and returns when the engine has had them.
SshPlayer play_until_last_key(BenchFixture& fixture, const protocol::Replay& game) {
  std::vector<protocol::Key> keys = keys_of(game.log);
  keys.pop_back();
  SshPlayer player = fixture.begin(game);
  for (const protocol::Key key : keys) {
    player.press(key);
  }
  sql::Connection database(fixture.database_url());
  const sql::Account account = sql::find_account(database, player.name()).value();
  const auto deadline = Timings::Clock::now() + 2min;
  while (sql::games_of(database, account, 1).at(0).facts.number("keys") < std::ssize(keys)) {
    if (Timings::Clock::now() > deadline) {
      throw std::runtime_error("the server did not play all the keys of a descent");
    }
    player.await_quiet(50ms);
  }
  return player;
}

double descent_engine_kib(BenchFixture& fixture, const protocol::Replay& game) {
  constexpr int player_count = 4;
  // The first player is not counted: it pays for the program's pages, which all engines share.
  std::vector<SshPlayer> players;
  players.push_back(play_until_last_key(fixture, game));
  const double before = ProcessUsage(fixture.server_id()).kib().engines;
  for (int count = 0; count < player_count; ++count) {
    players.push_back(play_until_last_key(fixture, game));
  }
  return (ProcessUsage(fixture.server_id()).kib().engines - before) / player_count;
}

// The gaps are log-normal, as a person's are: the median is 0.3 s, and one in twenty is over 1.8 s.
// They repeat no pattern, so they are harder to compress than those of a held key.
protocol::Replay with_human_timing(protocol::Replay game) {
  std::mt19937 random(game.log.size());
  std::lognormal_distribution<double> delay_cs(std::log(30.0), 1.1);
  for (protocol::Event& event : game.log) {
    if (event.kind == protocol::EventKind::key) {
      event.delay_cs = static_cast<std::uint32_t>(delay_cs(random));
    }
  }
  return game;
}

}  // namespace

Figures measure_descent(BenchFixture& fixture) {
  const std::vector<protocol::Replay> games = fixture.bot_descents();
  double keys = 0;
  double wins = 0;
  double file_bytes = 0;
  double log_bytes = 0;
  for (const protocol::Replay& game : games) {
    const protocol::Replay timed = with_human_timing(game);
    keys += static_cast<double>(game.result.number("keys"));
    wins += game.result.text("outcome") == "won" ? 1 : 0;
    file_bytes += static_cast<double>(protocol::encode_replay(timed).size());
    log_bytes += static_cast<double>(protocol::pack_log(timed.log).size());
  }
  const auto count = static_cast<double>(games.size());
  Figures figures = time_replays(fixture, games);
  figures.insert(figures.end(),
                 {{"engine_kib", descent_engine_kib(fixture, games.front())},
                  {"file_bytes_per_key", file_bytes / keys},
                  {"log_bytes_per_key", log_bytes / keys},
                  {"games", count},
                  {"wins", wins},
                  {"mean_keys", keys / count},
                  {"most_turns", static_cast<double>(games.front().result.number("turns"))}});
  return figures;
}

}  // namespace gloam::ops
