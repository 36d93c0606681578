
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/load/population.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "sql/store/games/key_log.hpp"

namespace gloam::ops {
namespace {

constexpr std::int64_t turns_before_restart = 1000;

/// One of the bot's sprints, cut off at the key that reaches `turns_before_restart`.
struct HalfPlayed {
  protocol::Setup setup;
  std::vector<protocol::Key> keys;
  std::int64_t turns = 0;
};

std::vector<HalfPlayed> half_played_games(BenchFixture& fixture, const daemon::Sandbox& sandbox,
                                          const daemon::Engine& engine) {
  std::vector<HalfPlayed> games;
  for (const protocol::Replay& game : fixture.let_bot_play("sprint", 16)) {
    if (game.result.number("turns") < turns_before_restart * 3 / 2) {
      continue;
    }
    daemon::BlockingEngine counter(sandbox, *engine.image);
    counter.ask(daemon::start_question(game.setup, {{"use", "view"}, {"seekable", "0"}}));
    for (const daemon::Question& question : daemon::history_questions(game.log)) {
      counter.ask(question);
    }
    const protocol::Fields goal{{"turn", std::to_string(turns_before_restart)}};
    const protocol::Fields there =
        counter.ask({{protocol::RequestKind::seek, goal.encode()}}).status;
    games.push_back({game.setup, keys_of(game.log), there.number("turns")});
    games.back().keys.resize(there.number("keys"));
  }
  if (games.empty()) {
    throw std::runtime_error("none of the bot's sprints is long enough");
  }
  return games;
}

// Each commit has one key of each game, so that the logs are laid out as real play leaves them.
void store_keys(sql::Connection& database, const std::vector<std::int64_t>& ids,
                const std::vector<HalfPlayed>& games) {
  for (std::uint32_t position = 0;; ++position) {
    std::vector<sql::Append> appends;
    for (std::size_t index = 0; index < ids.size(); ++index) {
      if (const auto& keys = games[index % games.size()].keys; position < keys.size()) {
        const protocol::Log events{protocol::key_event(keys[position], 50)};
        appends.push_back({{.game_id = ids[index]}, position, 1, protocol::encode_events(events)});
      }
    }
    if (appends.empty()) {
      return;
    }
    if (sql::append_events(database, appends).size() != appends.size()) {
      throw std::runtime_error("the database refused a prepared game's keys");
    }
  }
}

/// Makes that many accounts with a stored game each, and returns the logins that resume them.
std::vector<LoginPlan> prepare_games(BenchFixture& fixture, int players) {
  const daemon::Sandbox sandbox;
  const daemon::Engine engine = LocalEngines(fixture.settings(), sandbox).current().engine;
  const std::vector<HalfPlayed> games = half_played_games(fixture, sandbox, engine);
  sql::Connection database(fixture.database_url());
  std::vector<std::int64_t> ids;
  std::vector<LoginPlan> login_plans;
  for (const sql::Account& account : fixture.add_accounts(players)) {
    const HalfPlayed& game = games[ids.size() % games.size()];
    protocol::Setup setup = game.setup;
    setup.player = account.name;
    ids.push_back(sql::add_game(database, account, setup, daemon::entry_for(engine)).value());
    login_plans.push_back({account.name, "play practice", "Turn " + std::to_string(game.turns)});
  }
  sql::Connection appender = sql::appending_connection(fixture.database_url());
  store_keys(appender, ids, games);
  return login_plans;
}

class ResumingTypist : public Typist {
 public:
  explicit ResumingTypist(LoginPlan login_plan) : login_plan_(std::move(login_plan)) {}

  LoginPlan login_plan() const override { return login_plan_; }

 private:
  LoginPlan login_plan_;
};

void resume_players(Swarm& swarm, const std::vector<LoginPlan>& login_plans) {
  for (const LoginPlan& login_plan : login_plans) {
    swarm.add_player(std::make_unique<ResumingTypist>(login_plan));
  }
  swarm.settle();
}

}  // namespace

Figures measure_restart(BenchFixture& fixture) {
  lift_limits_for_swarm(fixture);
  const std::vector<LoginPlan> login_plans =
      prepare_games(fixture, fixture.sizes().players.value_or(2000));
  std::optional<Swarm> swarm(std::in_place, fixture.ssh_port(), fixture.key());
  resume_players(*swarm, login_plans);

  auto last = Swarm::Clock::now();
  const auto lap = [&] {
    const auto start = std::exchange(last, Swarm::Clock::now());
    return std::chrono::duration<double>(last - start).count();
  };
  fixture.stop_server();
  const double stopping = lap();
  swarm.reset();
  lap();
  const int port = fixture.ssh_port();
  const double starting = lap();
  const ProcessUsage before(fixture.server_id());
  const double own_before = own_seconds();
  resume_players(swarm.emplace(port, fixture.key(), login_plans.size()), login_plans);
  const double returning = lap();
  const double own = own_seconds() - own_before;
  const ProcessUsage after(fixture.server_id());
  const ServerShares used = after.seconds_since(before);

  SwarmStats stats = swarm->take_stats();
  print_last_failure(stats);
  return {{"players_back", static_cast<double>(stats.logins.count())},
          {"engines", after.counts().engines},
          {"whole_seconds", stopping + starting + returning},
          {"stop_seconds", stopping},
          {"start_seconds", starting},
          {"return_seconds", returning},
          {"login_median_ms", stats.logins.percentile(50)},
          {"failures", stats.failures},
          {"daemon_cpu_seconds", used.daemon},
          {"connections_cpu_seconds", used.connections},
          {"engines_cpu_seconds", used.engines + used.viewers},
          {"postgres_cpu_seconds", used.postgres},
          {"generator_cpu_seconds", own}};
}

}  // namespace gloam::ops
