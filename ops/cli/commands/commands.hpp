#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "daemon/accounts/moderation.hpp"
#include "ops/cli/settings/settings.hpp"

// Each command returns its exit status, or throws with a one-line message if it cannot be run.

namespace gloam::ops {

inline constexpr int exit_yes = 0;
inline constexpr int exit_no = 1;
inline constexpr int exit_trouble = 2;

int serve_command(const Settings& settings);

struct UserAddOptions {
  std::string name;
  bool reads_password = false;
  std::vector<std::string> key_files;
};
int user_add_command(const Settings& settings, const UserAddOptions& options);

int admin_command(const Settings& settings, const daemon::ModerationAction& measure,
                  const daemon::ModerationRequest& order);
int audit_log_command(const Settings& settings);
int bans_command(const Settings& settings);

struct PlayOptions {
  std::string mode;
  std::optional<std::string> seed_text;
  std::string out_file;
};
int play_command(const Settings& settings, const PlayOptions& options);

/// These exec `gloam-tools`, which has the rules that this program must not link.
int bot_command(const Settings& settings, const std::vector<std::string>& arguments);
int map_command(const std::vector<std::string>& arguments);

struct VerifyOptions {
  std::vector<std::string> files;
  std::optional<std::int64_t> game_id;
  bool is_for_all = false;
  std::optional<std::string> key;
  std::string engine_file;
  bool wants_json = false;
};
int verify_command(const Settings& settings, const VerifyOptions& options);

/// This execs `gloam-bench`.
int bench_command(const std::vector<std::string>& arguments);

}  // namespace gloam::ops
