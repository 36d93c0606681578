#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <thread>

#include "ops/bench/abuse/loads.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/timings.hpp"

namespace gloam::ops {

namespace {

using namespace std::chrono_literals;

struct HonestTimes {
  Timings key;
  Timings watcher;
  Timings login;
  /// The time until a new watcher sees the game.
  Timings arrival;
};

/// A player, a watcher, and occasional users who log in or begin to watch. Any failure of theirs
/// ends the benchmark.
class HonestUsers {
 public:
  HonestUsers(BenchFixture& fixture, const AbuseTarget& target)
      : target_(target),
        player_(begin_in_town(fixture, target)),
        watcher_(fixture.watch(player_)) {}

  HonestTimes time_for(std::chrono::seconds span) {
    HonestTimes times;
    for (const auto end = Timings::Clock::now() + span; Timings::Clock::now() < end;) {
      time_login(times.login);
      time_arrival(times.arrival);
      player_.await_quiet(50ms);
      for (int count = 0; count < 10; ++count) {
        time_move(times);
      }
    }
    return times;
  }

 private:
  static SshPlayer begin_in_town(BenchFixture& fixture, const AbuseTarget& target) {
    SshPlayer player = fixture.connect_as(target.player, "play descent --seed honest");
    player.press(protocol::Key::enter);
    player.await_text("Turn");
    return player;
  }

  /// Connects from an address that the server has not seen before.
  SshClient newcomer() {
    ++newcomers_;
    return SshClient(target_.ssh_port,
                     fmt::format("127.1.{}.{}", newcomers_ / 250, newcomers_ % 250 + 1));
  }

  void time_login(Timings& timings) {
    const auto start = Timings::Clock::now();
    SshClient client = newcomer();
    if (!client.try_password(target_.member, target_.password)) {
      throw std::runtime_error("an honest password was refused");
    }
    SshClient::await_text(client.run("", protocol::standard_size), "Logged");
    timings.add_since(start);
  }

  void time_arrival(Timings& timings) {
    const auto start = Timings::Clock::now();
    SshClient client = newcomer();
    client.log_in("play", target_.key);
    SshClient::await_text(client.run("watch " + target_.player, protocol::standard_size), "Turn");
    timings.add_since(start);
  }

  // The pack opens or closes, so that both screens change and the game stays as it is.
  void time_move(HonestTimes& times) {
    player_.await_quiet(20ms);
    watcher_.await_quiet(20ms);
    is_pack_open_ = !is_pack_open_;
    const std::string sign = is_pack_open_ ? "rations" : "Stamina";
    const auto start = Timings::Clock::now();
    player_.press(is_pack_open_ ? protocol::key_of('i') : protocol::Key::escape);
    player_.await_text(sign);
    times.key.add_since(start);
    watcher_.await_text(sign);
    times.watcher.add_since(start);
  }

  const AbuseTarget& target_;
  SshPlayer player_;
  SshPlayer watcher_;
  int newcomers_ = 0;
  bool is_pack_open_ = false;
};

void abuse(const AbuseLoad& load, const Abuser& abuser) {
  // The lowest priority stands in for a real abuser's separate machine.
  setpriority(PRIO_PROCESS, gettid(), 19);
  while (!abuser.stop.stop_requested()) {
    try {
      load.act(abuser);
    } catch (const std::runtime_error&) {
      std::this_thread::sleep_for(20ms);  // The server refused it, so it tries again.
    }
  }
}

struct LoadedTimes {
  std::string name;
  int action_count = 0;
  HonestTimes times;
};

/// The load comes from addresses in 127.`network`.0.0/16.
LoadedTimes time_under_load(const AbuseLoad& load, int network, const AbuseTarget& target,
                            HonestUsers& honest, std::chrono::seconds span) {
  std::atomic<int> action_count = 0;
  std::vector<std::jthread> threads;
  for (int number = 0; number < load.addresses * load.threads_per_address; ++number) {
    const std::string address = fmt::format("127.{}.{}.1", network, number % load.addresses);
    threads.emplace_back([&, number, address](const std::stop_token& stop) {
      abuse(load, {target, number, address, stop, action_count});
    });
  }
  HonestTimes times = honest.time_for(span);
  // In a short run on a busy machine, a load may not have finished one action yet.
  for (int tenths = 0; action_count == 0 && tenths < 600; ++tenths) {
    std::this_thread::sleep_for(100ms);
  }
  std::ranges::for_each(threads, &std::jthread::request_stop);
  threads.clear();
  return {load.name, action_count, std::move(times)};
}

}  // namespace

Figures measure_abuse(BenchFixture& fixture) {
  const std::chrono::seconds span(fixture.sizes().seconds.value_or(10));
  const AbuseTarget target(fixture);
  HonestUsers honest(fixture, target);
  HonestTimes before = honest.time_for(span);
  std::vector<LoadedTimes> loads;
  for (const AbuseLoad& load : abuse_loads()) {
    loads.push_back(
        time_under_load(load, static_cast<int>(loads.size()) + 2, target, honest, span));
  }
  HonestTimes after = honest.time_for(span);

  struct Kind {
    std::string name;
    Timings HonestTimes::*timings;
    std::size_t percentile = 50;
  };
  const std::array<Kind, 5> kinds{{{"key", &HonestTimes::key},
                                   {"login", &HonestTimes::login},
                                   {"watcher", &HonestTimes::watcher},
                                   {"arrival", &HonestTimes::arrival},
                                   {"key_p95", &HonestTimes::key, 95}}};
  const auto time_in = [](HonestTimes& times, const Kind& kind) {
    return (times.*kind.timings).percentile(kind.percentile);
  };
  // The faster quiet run is the baseline, so that a slow spell makes no load look harmless.
  const auto quiet = [&](const Kind& kind) {
    return std::min(time_in(before, kind), time_in(after, kind));
  };
  Figures figures;
  for (const Kind& kind : kinds) {
    figures.push_back({"quiet_" + kind.name + "_ms", quiet(kind)});
  }
  for (LoadedTimes& load : loads) {
    figures.push_back({load.name + "_deeds", static_cast<double>(load.action_count)});
    for (const Kind& kind : kinds) {
      figures.push_back(
          {load.name + '_' + kind.name + "_ratio", time_in(load.times, kind) / quiet(kind)});
    }
  }
  return figures;
}

}  // namespace gloam::ops
