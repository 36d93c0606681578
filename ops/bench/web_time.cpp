#include "daemon/playback/exports.hpp"
#include "ops/bench/benchmarks.hpp"
#include "ops/bench/timings.hpp"
#include "ops/bench/web_client.hpp"
#include "ops/bench/web_visits.hpp"
#include "ops/local/engine_shelf.hpp"

namespace gloam::ops {
namespace {

std::vector<sql::SampleGame> sample_games(Workshop& workshop) {
  const daemon::Sandbox sandbox;
  const daemon::Engine engine = EngineShelf(workshop.settings(), sandbox).current().engine;
  std::vector<protocol::Replay> games = workshop.let_bot_play(engine.modes().front(), 40);
  std::ranges::copy(workshop.bot_games(), std::back_inserter(games));
  std::vector<sql::SampleGame> samples;
  samples.reserve(games.size());
  for (const protocol::Replay& game : games) {
    samples.push_back({game.setup.mode,
                       {game.result, daemon::export_dump(sandbox, engine, game.setup, game.log)}});
  }
  return samples;
}

/// The 95th percentile of each kind of request, once the database has so many games.
Figures time_visits(Workshop& workshop, std::span<const sql::SampleGame> samples,
                    std::int64_t game_count) {
  // The untimed rounds let the server open its connections and prepare its statements.
  constexpr int untimed_rounds = 20;
  constexpr int timed_rounds = 300;
  sql::Connection database(workshop.database_url());
  sql::add_synthetic_games(database, samples, game_count);
  WebVisits visits(samples, game_count);
  const std::vector<WebVisits::Kind> kinds = visits.kinds();
  std::vector<Timings> timings(kinds.size());
  WebClient client(workshop.web_port());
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

Figures measure_web(Workshop& workshop) {
  const std::vector<sql::SampleGame> samples = sample_games(workshop);
  const Figures small = time_visits(workshop, samples, 100'000);
  const Figures large = time_visits(workshop, samples, 1'000'000);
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
