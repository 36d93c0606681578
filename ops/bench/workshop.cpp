#include "ops/bench/workshop.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <thread>

#include "daemon/system/files.hpp"
#include "ops/local/engine_shelf.hpp"

namespace gloam::ops {
namespace {

namespace fs = std::filesystem;

std::string log_in(const fs::path& folder, const char* name) {
  return daemon::read_file(folder / name, 1024 * 1024);
}

}  // namespace

std::vector<protocol::Key> keys_of(const protocol::Log& log) {
  std::vector<protocol::Key> keys;
  for (const protocol::Event& event : log) {
    if (event.kind == protocol::EventKind::key) {
      keys.push_back(event.key());
    }
  }
  return keys;
}

Workshop::Workshop(Settings settings, LoadSizes sizes)
    : settings_(std::move(settings)), sizes_(std::move(sizes)), key_(new_client_key()) {
  // Not /tmp, which is often memory, where a commit costs nothing.
  std::string name = "/var/tmp/gloam-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr || chmod(name.c_str(), 0711) != 0) {
    daemon::throw_errno("cannot make a folder in /var/tmp");
  }
  folder_ = name;
}

Workshop::~Workshop() {
  server_.reset();
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Workshop::run_tools(std::vector<std::string> arguments) {
  const std::string tool = arguments.front();
  arguments.insert(arguments.begin(), sibling_program("gloam-tools"));
  fs::remove(folder_ / "tools.log");
  if (!Child({.arguments = arguments, .log = folder_ / "tools.log"}).wait()) {
    throw std::runtime_error("gloam-tools " + tool + " failed: " + log_in(folder_, "tools.log"));
  }
  return log_in(folder_, "tools.log");
}

std::vector<protocol::Replay> Workshop::let_bot_play(const std::string& mode, int games) {
  const fs::path out = folder_ / (mode + '-' + std::to_string(games));
  run_tools(
      {"bot", "--mode", mode, "--seed", "bench", "--games", std::to_string(games), "--out", out});
  std::vector<fs::path> files(fs::directory_iterator(out), {});
  std::ranges::sort(files);
  std::vector<protocol::Replay> replays(files.size());
  std::ranges::transform(files, replays.begin(), [](const fs::path& file) {
    return protocol::decode_replay(daemon::read_file(file, protocol::most_replay_bytes)).replay;
  });
  return replays;
}

const std::vector<protocol::Replay>& Workshop::bot_games() {
  if (bot_games_.empty()) {
    bot_games_ = let_bot_play("sprint", 60);
  }
  return bot_games_;
}

std::vector<protocol::Replay> Workshop::bot_descents() {
  const daemon::Sandbox sandbox;
  std::vector<protocol::Replay> games =
      let_bot_play(EngineShelf(settings_, sandbox).current().engine.modes().front(), 40);
  const auto is_lost = [](const auto& game) { return game.result.text("outcome") != "won"; };
  if (!std::ranges::all_of(games, is_lost)) {
    std::erase_if(games, is_lost);
  }
  std::ranges::stable_sort(games, std::greater(), [](const protocol::Replay& game) {
    return game.result.number("turns");
  });
  return games;
}

void Workshop::add_server_settings(const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    add_server_options({"--set", assignment});
  }
}

void Workshop::add_server_options(const std::vector<std::string>& options) {
  server_options_.insert(server_options_.end(), options.begin(), options.end());
}

pid_t Workshop::server_id() {
  constexpr std::string_view mark = "ready ssh=127.0.0.1:";
  if (!server_) {
    Child::Command command{
        .arguments = {sibling_program("gloam"), "serve", "--data", folder_ / "data", "--ssh",
                      "127.0.0.1:0", "--telnet", "127.0.0.1:0", "--web", "127.0.0.1:0", "--set",
                      "service.user=" + settings_.service_user},
        .log = folder_ / "server.log"};
    for (const char* const assignment :
         {"limits.keys_per_second=1000000", "limits.spare_loopback=true", "node.drain_seconds=0",
          "backup.every_hours=0"}) {
      command.arguments.insert(command.arguments.end(), {"--set", assignment});
    }
    command.arguments.insert(command.arguments.end(), server_options_.begin(),
                             server_options_.end());
    server_.emplace(command);
  }
  while (port_ == 0) {
    const bool is_running = server_->is_running();
    const std::string log = log_in(folder_, "server.log");
    if (const std::size_t at = log.find(mark); at != std::string::npos) {
      port_ = std::stoi(log.substr(at + mark.size()));
    } else if (!is_running) {
      throw std::runtime_error("the server did not start: " + log);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return server_->id();
}

void Workshop::stop_server() {
  server_.reset();
  port_ = 0;
  fs::remove(folder_ / "server.log");
}

int Workshop::ssh_port() {
  server_id();
  return port_;
}

std::string Workshop::database_url() {
  server_id();
  return "user=gloam dbname=gloam port=5432 host=" + (folder_ / "data/postgres").string();
}

int Workshop::port_of(const std::string& service) {
  const std::string mark = ' ' + service + "=127.0.0.1:";
  server_id();
  const std::string log = log_in(folder_, "server.log");
  return std::stoi(log.substr(log.find(mark) + mark.size()));
}

std::vector<sql::Account> Workshop::add_accounts(int count) {
  sql::Connection database(database_url());
  const sql::Credentials credentials{.public_keys = {daemon::key_text(key_.get())}};
  std::vector<sql::Account> accounts(count);
  for (sql::Account& account : accounts) {
    account =
        sql::add_account(database, "bench" + std::to_string(++account_count_), credentials).value();
  }
  return accounts;
}

SshPlayer Workshop::connect(const std::string& command, protocol::Size size) {
  SshPlayer player = connect_as(add_accounts(1).front().name, command, size);
  if (player.await_output(std::chrono::seconds(30)) == 0) {
    throw std::runtime_error("the server showed no screen");
  }
  return player;
}

SshPlayer Workshop::begin(const protocol::Replay& game, protocol::Size size) {
  return connect("play " + game.setup.mode + " --seed " + game.setup.seed_text, size);
}

SshPlayer Workshop::connect_as(const std::string& name, const std::string& command,
                               protocol::Size size) {
  server_id();
  return {port_, name, key_, command, size};
}

SshPlayer Workshop::watch(const SshPlayer& player) {
  SshPlayer watcher = connect_as("play", "watch " + player.name());
  watcher.await_text("LIVE");
  return watcher;
}

}  // namespace gloam::ops
