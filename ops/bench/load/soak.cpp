#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "ops/bench/clients/web_client.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/load/population.hpp"
#include "sql/store/database/footprint.hpp"

namespace gloam::ops {
namespace {

/// Makes random players disconnect or give up, and random watchers change games.
class Churn {
 public:
  Churn(Swarm& swarm, const Headcount& full) : swarm_(swarm), full_(full) {}

  void pass_a_second() {
    for (drops_ += full_.players / 300.0; drops_ >= 1; --drops_) {
      swarm_.drop_connection(random_() % full_.players);
    }
    for (quits_ += full_.players / 1200.0; quits_ >= 1; --quits_) {
      swarm_.give_up_game(random_() % full_.players);
    }
    for (moves_ += full_.watchers / 120.0; moves_ >= 1; --moves_) {
      swarm_.move_a_watcher(random_() % full_.watched);
    }
  }

 private:
  Swarm& swarm_;
  Headcount full_;
  std::minstd_rand random_;
  /// How many of each are due. Even the shortest run has one.
  double drops_ = 1;
  double quits_ = 1;
  double moves_ = 1;
};

/// Asks for five pages a second, on a new connection for each round of them.
class Browsing {
 public:
  Browsing(int port, std::string player)
      : player_(std::move(player)), thread_([this, port](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
            make_round(port);
          }
        }) {
    // Even the shortest run should have a page to report.
    has_tried_.wait(false);
  }

  double answers() const { return answers_; }
  double failures() const { return failures_; }

 private:
  void make_round(int port) {
    WebClient client(port);
    for (const std::string& target : std::vector<std::string>{
             "/", "/watch", "/scores", "/api/v1/games", "/players/" + player_}) {
      try {
        client.get(target);
        ++answers_;
      } catch (const std::exception& error) {
        if (failures_++ == 0) {
          fmt::print(stderr, "gloam: a web request failed: {}\n", error.what());
        }
      }
      has_tried_ = true;
      has_tried_.notify_all();
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  }

  std::string player_;
  std::atomic<int> answers_ = 0;
  std::atomic<int> failures_ = 0;
  std::atomic<bool> has_tried_ = false;
  std::jthread thread_;
};

Figures take_soak_sample(pid_t server, sql::Connection& database) {
  const ServerShares counts = ProcessUsage(server).counts();
  return {{"daemon_kib", ProcessUsage(server).kib().daemon},
          {"descriptors", descriptor_count(server)},
          {"engines", counts.engines + counts.viewers},
          {"database_connections", static_cast<double>(sql::footprint(database).connections)}};
}

// The first quarter is left out, because pools and caches are still filling then.
Figures early_and_late(const std::vector<Figures>& samples) {
  const std::size_t quarter = std::max<std::size_t>(samples.size() / 4, 1);
  Figures figures;
  for (std::size_t kind = 0; kind < samples.front().size(); ++kind) {
    const auto mean_from = [&](std::size_t first) {
      double sum = 0;
      for (const Figures& sample : std::span(samples).subspan(first, quarter)) {
        sum += sample[kind].value;
      }
      return sum / static_cast<double>(quarter);
    };
    const std::string& name = samples.front()[kind].name;
    const double early = mean_from(samples.size() / 4);
    const double late = mean_from(samples.size() - quarter);
    figures.insert(
        figures.end(),
        {{"early_" + name, early}, {"late_" + name, late}, {name + "_ratio", late / early}});
  }
  for (std::size_t index = 0; index < samples.size(); ++index) {
    figures.push_back(
        {fmt::format("sample_{}_daemon_kib", index + 1), samples[index].front().value});
  }
  return figures;
}

}  // namespace

Figures measure_soak(BenchFixture& fixture) {
  const LoadSizes& sizes = fixture.sizes();
  const Headcount full = headcount_of(sizes, 500);
  const int seconds = sizes.seconds.value_or(1200);
  const int sample_count = std::clamp(seconds / 2, 1, 20);
  lift_limits_for_swarm(fixture);
  Population population(fixture, full, sizes.keys.value_or("bot"),
                        static_cast<std::size_t>(seconds) * 3 + 20);
  population.grow_to(full.players, full.watchers);
  Swarm& swarm = population.swarm();
  sql::Connection database(fixture.database_url());
  const Browsing browsing(fixture.web_port(), fixture.add_accounts(1).front().name);
  Churn churn(swarm, full);

  std::vector<Figures> samples(sample_count);
  for (Figures& sample : samples) {
    swarm.play(std::chrono::milliseconds(1000L * seconds / sample_count), {.is_human = true},
               [&] { churn.pass_a_second(); });
    swarm.settle();
    sample = take_soak_sample(fixture.server_id(), database);
  }

  SwarmStats stats = swarm.take_stats();
  print_last_failure(stats);
  const sql::Footprint stored = sql::footprint(database);
  Figures figures{{"answered_keys", stats.answered},
                  {"unanswered_keys", stats.unanswered},
                  {"p99_ms", stats.keys.percentile(99)},
                  {"logins", static_cast<double>(stats.logins.count())},
                  {"drops", stats.drops},
                  {"games_ended", static_cast<double>(stored.ended_games)},
                  {"failures", stats.failures},
                  {"web_answers", browsing.answers()},
                  {"web_failures", browsing.failures()}};
  if (stored.keys > 0) {
    const auto keys = static_cast<double>(stored.keys);
    figures.push_back({"keys_per_ended_game", keys / static_cast<double>(stored.ended_games)});
    figures.push_back({"stored_log_bytes_per_key", static_cast<double>(stored.log_bytes) / keys});
  }
  std::ranges::move(early_and_late(samples), std::back_inserter(figures));
  return figures;
}

}  // namespace gloam::ops
