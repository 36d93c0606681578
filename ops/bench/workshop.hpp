#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "daemon/accounts/public_keys.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "ops/bench/load/sizes.hpp"
#include "ops/bench/ssh_player.hpp"
#include "ops/settings/settings.hpp"
#include "ops/storage/child.hpp"
#include "sql/store/accounts.hpp"

namespace gloam::ops {

std::vector<protocol::Key> keys_of(const protocol::Log& log);

/// What benchmarks share, made when first needed: bot games, and a server on loopback with
/// its data in a temporary folder. It touches no other server or data.
class Workshop {
 public:
  explicit Workshop(Settings settings, LoadSizes sizes = {});
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  const Settings& settings() const { return settings_; }
  const LoadSizes& sizes() const { return sizes_; }
  const std::filesystem::path& folder() const { return folder_; }
  /// Every account's.
  const daemon::SshKey& key() const { return key_; }
  std::vector<protocol::Replay> let_bot_play(const std::string& mode, int games);
  /// Sprints, the same ones in every run.
  const std::vector<protocol::Replay>& bot_games();
  /// In the default mode, the longest first: the bot's wins, or all its games if it won none.
  std::vector<protocol::Replay> bot_descents();
  /// Returns what `gloam-tools` printed. Throws if it fails.
  std::string run_tools(std::vector<std::string> arguments);

  /// `KEY=VALUE`, for when the server is next started.
  void add_server_settings(const std::vector<std::string>& assignments);
  void add_server_options(const std::vector<std::string>& options);
  pid_t server_id();
  /// With its database. Whatever needs it next starts it again, on another port.
  void stop_server();
  int ssh_port();
  std::string database_url();
  /// Of `telnet` or `web`.
  int port_of(const std::string& service);
  int web_port() { return port_of("web"); }
  std::vector<sql::Account> add_accounts(int count);
  /// Under a new account. An empty command gives the lobby.
  SshPlayer connect(const std::string& command, protocol::Size size = {});
  /// At the first screen of that game's seed.
  SshPlayer begin(const protocol::Replay& game, protocol::Size size = {});
  /// Under a name that exists, and without waiting for a screen.
  SshPlayer connect_as(const std::string& name, const std::string& command,
                       protocol::Size size = {});
  /// A guest who sees that player's game, in which a character has been chosen.
  SshPlayer watch(const SshPlayer& player);

 private:
  Settings settings_;
  LoadSizes sizes_;
  std::vector<std::string> server_options_;
  std::filesystem::path folder_;
  std::vector<protocol::Replay> bot_games_;
  std::optional<Child> server_;
  int port_ = 0;
  daemon::SshKey key_;
  int account_count_ = 0;
};

}  // namespace gloam::ops
