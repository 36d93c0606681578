#include <chrono>

#include "daemon/tournaments/audit/audit.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/staged_tournament.hpp"
#include "ops/cli/local/local_engines.hpp"

namespace gloam::ops {

Figures measure_audit(BenchFixture& fixture) {
  constexpr int sprints = 1000;
  constexpr int players = 100;
  const auto name_of = [](std::size_t number) { return "bot" + std::to_string(number % players); };
  const daemon::Sandbox sandbox;
  StagedTournament staged(
      LocalEngines(fixture.settings(), sandbox).current().engine,
      daemon::parse_rules("name = 'bench'\nmode = 'sprint'\nstart = 'now'\nend = 2999-01-01", 0));
  for (int number = 0; number < players; ++number) {
    staged.enter("join", {{"player", name_of(number)}});
  }
  staged.open();
  double turns = 0;
  for (protocol::Replay& game : fixture.let_bot_play("sprint", sprints)) {
    staged.add_game(sandbox, staged.next_setup(name_of(staged.games.size()), game.setup.seed),
                    std::move(game.log));
    turns += static_cast<double>(game.result.number("turns"));
  }
  staged.close();
  const std::string file = daemon::encode_bundle(staged.bundle());

  const auto began = std::chrono::steady_clock::now();
  const daemon::AuditReport report = daemon::audit_bundle(
      sandbox, daemon::decode_bundle(file),
      {.key = protocol::fingerprint(staged.keys.back().public_key()), .tests_luck = false});
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  if (report.verdict() != "sound" || report.verified_games != sprints) {
    throw std::runtime_error("the audit failed: " + daemon::report_text(report));
  }
  return {{"sprints", sprints},
          {"audit_s", taken.count()},
          {"turns_per_second", turns / taken.count()},
          {"bundle_mib", static_cast<double>(file.size()) / 1024 / 1024}};
}

}  // namespace gloam::ops
