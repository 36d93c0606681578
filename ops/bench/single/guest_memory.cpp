#include <array>
#include <sstream>

#include "daemon/base/system/files.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/fixtures/processes.hpp"

namespace gloam::ops {
namespace {

using namespace std::chrono_literals;

/// This is the whole machine's kernel memory, so it includes more than the games' share.
double kernel_kib() {
  std::istringstream lines(daemon::read_file("/proc/meminfo", 64 * 1024));
  double total = 0;
  for (std::string line; std::getline(lines, line);) {
    for (const std::string name : {"SUnreclaim:", "KernelStack:", "PageTables:", "Percpu:"}) {
      total += line.starts_with(name) ? std::stod(line.substr(name.size())) : 0;
    }
  }
  return total;
}

SshPlayer begin_nethack(BenchFixture& fixture) {
  SshPlayer player = fixture.connect("play nethack");
  player.await_quiet(100ms);
  for (const char key : std::string_view("yy   ")) {
    player.press(protocol::key_of(key));
    player.await_quiet(15ms);
  }
  return player;
}

// Opening and closing the pack fills a recording chunk much sooner than walking does.
void open_and_close_packs(std::vector<SshPlayer>& players, int times) {
  for (int count = 0; count < 2 * times; ++count) {
    for (SshPlayer& player : players) {
      player.press(count % 2 == 0 ? protocol::key_of('i') : protocol::Key::escape);
    }
    for (SshPlayer& player : players) {
      player.await_output(1s);
      player.await_quiet(0ms);
    }
  }
}

}  // namespace

Figures measure_guests(BenchFixture& fixture) {
  constexpr int player_count = 100;
  fixture.stop_server();
  fixture.add_server_settings({"guests.installed=true"});
  const pid_t server = fixture.server_id();
  // The first player is not counted: it pays one-time costs, such as loaded libraries.
  std::vector<SshPlayer> players;
  players.push_back(begin_nethack(fixture));
  if (guest_processes_kib(server, 3) == 0) {
    throw std::runtime_error("NetHack does not run: install nethack-console and bubblewrap");
  }
  open_and_close_packs(players, 5);
  const auto take_stock = [&] {
    return std::array{daemon_kib(server),
                      guest_processes_kib(server, 1),
                      guest_processes_kib(server, 2),
                      guest_processes_kib(server, 3),
                      kernel_kib(),
                      mirrors_kib(server)};
  };
  const auto before = take_stock();
  while (players.size() <= player_count) {
    players.push_back(begin_nethack(fixture));
  }
  open_and_close_packs(players, 15);
  const auto after = take_stock();
  const auto each = [&](std::size_t part) {
    return (after.at(part) - before.at(part)) / player_count;
  };
  const double hosting = each(0) + each(1) + each(2) + each(5);
  return {{"hosting_kib", hosting},    {"daemon_kib", each(0)},
          {"bubblewrap_kib", each(1)}, {"keeper_kib", each(2)},
          {"mirror_kib", each(5)},     {"nethack_kib", each(3)},
          {"kernel_kib", each(4)},     {"hosting_to_nethack_ratio", hosting / each(3)}};
}

}  // namespace gloam::ops
