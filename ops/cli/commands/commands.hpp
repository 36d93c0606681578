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
  std::string email;
};
int user_add_command(const Settings& settings, const UserAddOptions& options);

struct UserListOptions {
  /// For `show` this is the name, and for `list` a part of a name or an email address.
  std::string text;
  std::string addresses;
  bool wants_json = false;
};

int user_list_command(const Settings& settings, const UserListOptions& options);
int user_show_command(const Settings& settings, const UserListOptions& options);

int admin_command(const Settings& settings, const daemon::ModerationAction& measure,
                  const daemon::ModerationRequest& order, bool is_confirmed);
int print_admin_lines(const Settings& settings,
                      std::vector<std::string> (&lines_in)(sql::Connection&));

/// Shows the warning and asks, if standard input is a terminal. A script is taken at its word.
bool operator_agrees(const std::string& warning);

/// Reads the settings, and says what is wrong with any guest game's entry.
int check_settings_command(const Settings& settings);

struct PlayOptions {
  std::string mode;
  std::optional<std::string> seed_text;
  std::string out_file;
  std::string engine_file;
};
int play_command(const Settings& given, const PlayOptions& options);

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
/// The part that needs no database, which is all that `gloam-verify` links.
int verify_files_command(const Settings& settings, const VerifyOptions& options);

/// This execs `gloam-bench`.
int bench_command(const std::vector<std::string>& arguments);

}  // namespace gloam::ops
