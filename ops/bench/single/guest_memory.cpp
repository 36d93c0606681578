#include <array>
#include <filesystem>
#include <sstream>

#include "daemon/base/system/files.hpp"
#include "game/protocol/wire/messages.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/bench/single/nethack_player.hpp"

namespace gloam::ops {
namespace {

std::string process_file(const std::string& id, const std::string& name) {
  return daemon::read_file("/proc/" + id + '/' + name, 1024 * 1024);
}

double proportional_kib(const std::string& id) {
  const std::string summary = process_file(id, "smaps_rollup");
  return std::stod(summary.substr(summary.find("\nPss:") + 5));
}

std::vector<std::string> children_of(pid_t server) {
  const std::string id = std::to_string(server);
  return protocol::split_words(process_file(id, "task/" + id + "/children"));
}

/// Measures the processes that many generations down: 1 is bubblewrap, and 2 the keeper.
double guest_processes_kib(pid_t server, int generation) {
  std::vector<std::string> ids = children_of(server);
  std::erase_if(ids, [](const std::string& id) { return process_file(id, "comm") != "bwrap\n"; });
  for (; generation > 1; --generation) {
    for (const std::string& parent : std::exchange(ids, {})) {
      const std::vector<std::string> children = children_of(std::stoi(parent));
      ids.insert(ids.end(), children.begin(), children.end());
    }
  }
  double kib = 0;
  for (const std::string& id : ids) {
    kib += proportional_kib(id);
  }
  return kib;
}

// Any of the server's threads may have started a mirror.
double mirrors_kib(pid_t server) {
  const std::string id = std::to_string(server);
  double kib = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/" + id + "/task")) {
    const std::string list = "task/" + thread.path().filename().string() + "/children";
    for (const std::string& child : protocol::split_words(process_file(id, list))) {
      const std::string words = process_file(child, "cmdline");
      if (words.compare(words.find('\0') + 1, 6, "mirror") == 0) {
        kib += proportional_kib(child);
      }
    }
  }
  return kib;
}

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
  const auto settings = fixture.folder() / "hosted.toml";
  daemon::write_file(settings, "[guests.games.nethack]\nrecorded = false\n");
  fixture.add_server_options({"--config", settings});
  const pid_t server = fixture.server_id();
  // The first player is not counted: it pays one-time costs, such as loaded libraries.
  std::vector<SshPlayer> players;
  players.push_back(begin_nethack(fixture));
  if (guest_processes_kib(server, 3) == 0) {
    throw std::runtime_error("NetHack does not run: install nethack-console and bubblewrap");
  }
  open_and_close_packs(players, 5);
  const auto take_stock = [&] {
    return std::array{proportional_kib(std::to_string(server)),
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
