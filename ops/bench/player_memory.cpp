#include <sys/stat.h>

#include "daemon/system/files.hpp"
#include "game/protocol/wire/messages.hpp"
#include "ops/bench/benchmarks.hpp"

namespace gloam::ops {
namespace {

std::string process_file(const std::string& id, const std::string& name) {
  return daemon::read_file("/proc/" + id + '/' + name, 1024 * 1024);
}

// The proportional set size: shared pages are divided among those who share them.
double proportional_kib(const std::string& id) {
  const std::string summary = process_file(id, "smaps_rollup");
  return std::stod(summary.substr(summary.find("\nPss:") + 5));
}

/// With their scratch files, which no process maps. Engines are children of the main thread.
double engines_kib(const std::string& server) {
  double kib = 0;
  for (const std::string& child :
       protocol::split_words(process_file(server, "task/" + server + "/children"))) {
    struct stat scratch {};
    stat(("/proc/" + child + "/fd/" + std::to_string(protocol::scratch_descriptor)).c_str(),
         &scratch);
    kib += proportional_kib(child) + static_cast<double>(scratch.st_blocks) / 2;
  }
  return kib;
}

}  // namespace

Figures measure_memory(Workshop& workshop) {
  using namespace std::chrono_literals;
  constexpr int player_count = 100;
  const auto& games = workshop.bot_games();
  const std::string server = std::to_string(workshop.server_id());
  // What the first player costs once, such as loaded libraries, is no player's own.
  const SshPlayer first = workshop.begin(games.back());
  const double daemon_before = proportional_kib(server);
  const double engines_before = engines_kib(server);

  std::vector<SshPlayer> players;
  for (int index = 0; index < player_count; ++index) {
    SshPlayer& player = players.emplace_back(workshop.begin(games.at(index)));
    // All but the end, so that every engine holds as much as it ever will.
    const protocol::Log& log = games.at(index).log;
    for (const protocol::Event& event : std::span(log).first(log.size() * 9 / 10)) {
      if (event.kind == protocol::EventKind::key) {
        player.press(event.key());
      }
    }
    player.await_quiet(50ms);
  }
  const double daemon_kib = (proportional_kib(server) - daemon_before) / player_count;
  const double engine_kib = (engines_kib(server) - engines_before) / player_count;
  return {{"player_kib", daemon_kib + engine_kib},
          {"daemon_kib", daemon_kib},
          {"engine_kib", engine_kib},
          {"engine_to_daemon_ratio", engine_kib / daemon_kib}};
}

}  // namespace gloam::ops
