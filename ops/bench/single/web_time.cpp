#include "daemon/viewing/screens/exports.hpp"
#include "ops/bench/clients/web_client.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/timings.hpp"
#include "ops/bench/fixtures/web_addresses.hpp"
#include "ops/cli/local/local_engines.hpp"

namespace gloam::ops {
namespace {

std::vector<sql::SampleGame> sample_games(BenchFixture& fixture) {
  const daemon::Sandbox sandbox;
  const daemon::Engine engine = LocalEngines(fixture.settings(), sandbox).current().engine;
  std::vector<protocol::Replay> games = fixture.let_bot_play(engine.modes().front(), 40);
  std::ranges::copy(fixture.bot_games(), std::back_inserter(games));
  std::vector<sql::SampleGame> samples;
  samples.reserve(games.size());
  for (const protocol::Replay& game : games) {
    samples.push_back({game.setup.mode,
                       {game.result, daemon::export_dump(sandbox, engine, game.setup, game.log)}});
  }
  return samples;
}

/// Fills the database to `game_count` games, and returns each kind of request's 95th percentile.
Figures time_web_requests(BenchFixture& fixture, std::span<const sql::SampleGame> samples,
                          std::int64_t game_count) {
  // The untimed rounds let the server open its connections and prepare its statements.
  constexpr int untimed_rounds = 20;
  constexpr int timed_rounds = 300;
  sql::Connection database(fixture.database_url());
  sql::add_synthetic_games(database, samples, game_count);
  WebAddresses addresses(samples, game_count);
  const std::vector<WebAddresses::Kind> kinds = addresses.kinds();
  std::vector<Timings> timings(kinds.size());
  WebClient client(fixture.web_port());
  for (int round = -untimed_rounds; round < timed_rounds; ++round) {
    for (std::size_t index = 0; index < kinds.size(); ++index) {
      const std::string target = kinds[index].draw();
      const auto start = Timings::Clock::now();
      client.get(target);
      if (round >= 0) {
        timings[index].add_since(start);
      }
    }
  }
  Figures figures;
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    figures.push_back({kinds[index].name, timings[index].percentile(95)});
  }
  return figures;
}

}  // namespace

Figures measure_web(BenchFixture& fixture) {
  const std::vector<sql::SampleGame> samples = sample_games(fixture);
  const Figures small = time_web_requests(fixture, samples, 100'000);
  const Figures large = time_web_requests(fixture, samples, 1'000'000);
  Figures figures;
  for (std::size_t index = 0; index < small.size(); ++index) {
    const std::string& name = small[index].name;
    figures.push_back({name + "_100k_p95_ms", small[index].value});
    figures.push_back({name + "_1m_p95_ms", large[index].value});
    figures.push_back({name + "_ratio", large[index].value / small[index].value});
  }
  return figures;
}

}  // namespace gloam::ops
