#include <thread>

#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/process_usage.hpp"
#include "ops/bench/load/nethack.hpp"
#include "ops/bench/load/population.hpp"

namespace gloam::ops {
namespace {

constexpr Pace lone_pace{.keys_per_second = 20, .forgives_silence = true};
constexpr Pace many_pace{.keys_per_second = 2, .forgives_silence = true};

/// One of the two servers, and its players.
struct ComparedServer {
  pid_t server = 0;
  Swarm& swarm;
  ServerShares empty_kib = ProcessUsage(server).kib();
  ServerShares seconds;

  void play(Swarm::Clock::duration length, const Pace& pace) {
    swarm.settle();
    const ProcessUsage before(server);
    swarm.play(length, pace);
    seconds.add(ProcessUsage(server).seconds_since(before));
  }
};

/// Adds three figures: Gloam's, the peer's, and their ratio.
void compare(Figures& figures, const std::string& what, const std::string& unit, double ours,
             double theirs) {
  figures.push_back({what + "_gloam" + unit, ours});
  figures.push_back({what + "_peer" + unit, theirs});
  figures.push_back({what + "_ratio", ours / theirs});
}

void add_split(Figures& figures, const std::string& what, const std::string& unit,
               const ServerShares& shares, double scale) {
  figures.push_back({what + "_daemon" + unit, shares.daemon * scale});
  figures.push_back({what + "_connections" + unit, shares.connections * scale});
  figures.push_back({what + "_engines" + unit, (shares.engines + shares.viewers) * scale});
  figures.push_back({what + "_postgres" + unit, shares.postgres * scale});
}

// The servers take turns, so that changes in the machine's speed affect both alike.
void compare_key_times(Figures& figures, const std::string& what, ComparedServer& gloam,
                       ComparedServer& peer, int seconds, const Pace& pace) {
  constexpr int seconds_per_round = 2;
  for (ComparedServer* const side : {&gloam, &peer}) {
    side->play(std::chrono::seconds(1), pace);
    print_last_failure(side->swarm.take_stats());
    side->seconds = {};
  }
  for (int left = seconds; left > 0; left -= seconds_per_round) {
    for (ComparedServer* const side : {&gloam, &peer}) {
      side->play(std::chrono::seconds(std::min(left, seconds_per_round)), pace);
    }
  }
  SwarmStats ours = gloam.swarm.take_stats();
  SwarmStats theirs = peer.swarm.take_stats();
  print_last_failure(ours);
  print_last_failure(theirs);
  compare(figures, what + "_median", "_ms", ours.keys.percentile(50), theirs.keys.percentile(50));
  compare(figures, what + "_p99", "_ms", ours.keys.percentile(99), theirs.keys.percentile(99));
  compare(figures, what + "_cpu_per_key", "_us", gloam.seconds.total() * 1e6 / ours.answered,
          peer.seconds.total() * 1e6 / theirs.answered);
  add_split(figures, what + "_cpu_per_key", "_us", gloam.seconds, 1e6 / ours.answered);
  compare(figures, what + "_answer", "_bytes", ours.player_bytes / ours.answered,
          theirs.player_bytes / theirs.answered);
  figures.push_back({what + "_answered_gloam_keys", ours.answered});
  figures.push_back({what + "_answered_peer_keys", theirs.answered});
  figures.push_back({what + "_unanswered_gloam_keys", ours.unanswered});
  figures.push_back({what + "_unanswered_peer_keys", theirs.unanswered});
}

void compare_memory(Figures& figures, const ComparedServer& gloam, const ComparedServer& peer,
                    double players) {
  const ServerShares ours = ProcessUsage(gloam.server).kib();
  const double theirs = ProcessUsage(peer.server).kib().total();
  const ServerShares growth{.daemon = ours.daemon - gloam.empty_kib.daemon,
                            .connections = ours.connections - gloam.empty_kib.connections,
                            .engines = ours.engines - gloam.empty_kib.engines,
                            .viewers = ours.viewers - gloam.empty_kib.viewers,
                            .postgres = ours.postgres - gloam.empty_kib.postgres};
  compare(figures, "player_memory", "_kib", growth.total() / players,
          (theirs - peer.empty_kib.total()) / players);
  add_split(figures, "player_memory", "_kib", growth, 1 / players);
  compare(figures, "whole_memory", "_mib", ours.total() / 1024, theirs / 1024);
}

}  // namespace

Figures measure_peer(BenchFixture& fixture) {
  const int players = fixture.sizes().players.value_or(100);
  const int seconds = fixture.sizes().seconds.value_or(20);
  const NethackServer nethack(fixture);
  Swarm nethack_swarm(nethack.port(), fixture.key(), 8);
  lift_limits_for_swarm(fixture);
  // The lone typist has a script, an account and a game of its own.
  std::optional<Population> population(std::in_place, fixture, Headcount{.players = 1}, "walk",
                                       (seconds + 1) * 25);
  ComparedServer peer{nethack.id(), nethack_swarm};
  Figures figures;

  population->grow_to(1, 0);
  nethack_swarm.add_player(nethack_typist(1));
  try {
    nethack_swarm.settle();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(error.what()) + "; sshd said: " + nethack.log());
  }
  ComparedServer lone_gloam{fixture.server_id(), population->swarm()};
  compare_key_times(figures, "lone", lone_gloam, peer, seconds, lone_pace);

  population.emplace(fixture, Headcount{.players = players}, "walk", (seconds + 1) * 3);
  ComparedServer gloam{fixture.server_id(), population->swarm()};
  const ProcessUsage before_rest(gloam.server);
  std::this_thread::sleep_for(std::chrono::seconds(1));
  figures.push_back({"idle_gloam_us_per_second",
                     ProcessUsage(gloam.server).seconds_since(before_rest).total() * 1e6});
  gloam.empty_kib = ProcessUsage(gloam.server).kib();

  population->grow_to(players, 0);
  for (int seed = 2; seed <= players; ++seed) {
    nethack_swarm.add_player(nethack_typist(seed));
  }
  compare_key_times(figures, "many", gloam, peer, seconds, many_pace);
  gloam.swarm.settle();
  peer.swarm.settle();
  compare_memory(figures, gloam, peer, players);
  return figures;
}

}  // namespace gloam::ops
