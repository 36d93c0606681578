#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/timings.hpp"

namespace gloam::ops {
namespace {

std::vector<SshPlayer> seat_party(BenchFixture& fixture, const protocol::Replay& game) {
  const std::vector<sql::Account> accounts = fixture.add_accounts(protocol::most_seats);
  std::vector<SshPlayer> party;
  party.reserve(accounts.size());
  for (const sql::Account& account : accounts) {
    std::string command = "play sprint --seed " + game.setup.seed_text;
    for (const sql::Account& other : accounts) {
      command += other.id == account.id ? "" : " --with " + other.name;
    }
    party.push_back(fixture.connect_as(account.name, command));
  }
  for (SshPlayer& member : party) {
    member.await_text("Watchman");
    member.await_quiet(std::chrono::milliseconds(50));
  }
  return party;
}

}  // namespace

// The keys are those of four bots' games, each pressed at its own seat, in turn with a lone bot's.
Figures measure_party_key(BenchFixture& fixture) {
  constexpr std::size_t keys_wanted = 2000;
  constexpr std::chrono::milliseconds pause{2};
  Timings alone;
  Timings together;
  auto lone_game = fixture.bot_games().begin();
  for (const protocol::Replay& game : fixture.let_bot_play("sprint", 8, protocol::most_seats)) {
    if (together.count() >= keys_wanted) {
      break;
    }
    std::vector<SshPlayer> party = seat_party(fixture, game);
    SshPlayer player = fixture.begin(*lone_game);
    player.await_quiet(std::chrono::milliseconds(50));
    const std::vector<protocol::Key> lone_keys = keys_of(lone_game++->log);
    auto lone_key = lone_keys.begin();
    for (const protocol::Event& event : game.log) {
      // No client can send a time-out, and without it the game would go another way.
      if (event.kind == protocol::EventKind::time_out || lone_key == lone_keys.end()) {
        break;
      }
      if (event.kind == protocol::EventKind::key) {
        time_key(party.at(event.seat), event.key(), together, pause);
        for (SshPlayer& member : party) {
          member.await_quiet(pause);
        }
        time_key(player, *lone_key++, alone, pause);
      }
    }
  }
  return {{"median_ms", together.percentile(50)},
          {"p99_ms", together.percentile(99)},
          {"lone_median_ms", alone.percentile(50)},
          {"party_to_lone_ratio", together.percentile(50) / alone.percentile(50)}};
}

}  // namespace gloam::ops
