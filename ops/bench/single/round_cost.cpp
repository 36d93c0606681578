#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "ops/bench/fixtures/benchmarks.hpp"
#include "sql/store/games/key_log.hpp"
#include "sql/store/ledger/log_commitments.hpp"

namespace gloam::ops {
namespace {

/// Ranked games that are played through the store, with no engine.
class StoredRankedGames {
 public:
  StoredRankedGames(sql::Connection& database, const std::vector<sql::Account>& accounts)
      : database_(database) {
    for (const sql::Account& account : accounts) {
      protocol::Setup setup{
          .player = account.name, .mode = "sprint", .seed = protocol::seed_that_promises_proofs()};
      setup.id = sql::add_game(database, account, setup, {}).value();
      appends_.push_back({.lease = {setup.id, 0}});
      first_ = first_.id == 0 ? setup : first_;
    }
  }

  /// Adds a minute's keys to each game from `first_game` on. Returns the round's milliseconds.
  double play_round(std::size_t first_game) {
    const protocol::Log keys(100, protocol::key_event(protocol::key_of('s'), 60));
    const std::span playing = std::span(appends_).subspan(first_game);
    for (sql::Append& append : playing) {
      append.first_event += std::exchange(append.event_count, keys.size());
      append.encoded_events = protocol::encode_events(keys);
    }
    sql::append_events(database_, playing);
    const auto began = std::chrono::steady_clock::now();
    entry_bytes_ = protocol::entry_as_json(sql::commit_to_logs(database_).value()).size();
    return milliseconds_since(began);
  }

  double entry_bytes() const { return static_cast<double>(entry_bytes_); }

  /// Returns the KiB of the first game's proofs, and the milliseconds to gather and check them.
  std::pair<double, double> measure_proofs() {
    const protocol::Log log =
        protocol::decode_events(sql::read_unfinished_log(database_, first_.id));
    const auto began = std::chrono::steady_clock::now();
    protocol::LogProofs proofs = sql::log_proofs_of(database_, first_).value();
    if (const std::string objection = protocol::objection_to_history(first_, log, proofs);
        !objection.empty()) {
      throw std::runtime_error("an honest game was rejected: " + objection);
    }
    const double taken = milliseconds_since(began);
    proofs.result = proofs.start;  // The start entry is about as long as a result.
    return {static_cast<double>(protocol::encode_log_proofs(proofs).size()) / 1024, taken};
  }

 private:
  static double milliseconds_since(std::chrono::steady_clock::time_point began) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
        .count();
  }

  sql::Connection& database_;
  protocol::Setup first_;
  std::vector<sql::Append> appends_;
  std::size_t entry_bytes_ = 0;
};

double stored_tree_kib(sql::Connection& database) {
  return static_cast<double>(sql::log_tree_bytes(database)) / 1024;
}

}  // namespace

Figures measure_rounds(BenchFixture& fixture) {
  constexpr int rounds_in_an_hour = 60;
  fixture.add_server_settings({"ledger.round_seconds=600"});
  sql::Connection database(fixture.database_url());
  Figures figures;
  for (const int games : {10, 2000}) {
    const auto note = [&](std::string_view name, double value) {
      figures.push_back({fmt::format("games_{}_{}", games, name), value});
    };
    StoredRankedGames crowd(database, fixture.add_accounts(games));
    const double stored_before = stored_tree_kib(database);
    std::vector<double> times(rounds_in_an_hour);
    std::ranges::generate(times, [&] { return crowd.play_round(0); });
    note("round_mean_ms", std::accumulate(times.begin(), times.end(), 0.0) / rounds_in_an_hour);
    note("round_most_ms", std::ranges::max(times));
    note("entry_bytes", crowd.entry_bytes());
    note("stored_kib_per_round", (stored_tree_kib(database) - stored_before) / rounds_in_an_hour);
    const auto [hour_kib, hour_ms] = crowd.measure_proofs();
    note("hour_proofs_kib", hour_kib);
    note("hour_proofs_ms", hour_ms);
    if (games == 10) {
      for (int round = 0; round < 24 * rounds_in_an_hour; ++round) {
        crowd.play_round(1);
      }
      note("idle_day_proofs_kib", crowd.measure_proofs().first - hour_kib);
    }
  }
  return figures;
}

}  // namespace gloam::ops
