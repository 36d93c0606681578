#include <fmt/core.h>
#include <unistd.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/public_keys.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/accounts/emails.hpp"

namespace gloam::ops {
namespace {

std::vector<std::string> keys_in(const std::vector<std::string>& files) {
  constexpr std::size_t most_file_bytes = 64 * 1024;
  std::vector<std::string> keys;
  for (const std::string& file : files) {
    try {
      std::ranges::move(daemon::parse_public_keys(daemon::read_file(file, most_file_bytes)),
                        std::back_inserter(keys));
    } catch (const daemon::Refusal& refusal) {
      throw std::runtime_error(file + ": " + refusal.what());
    }
  }
  return keys;
}

std::string password_from_input() {
  const std::string input =
      daemon::read_all(STDIN_FILENO, 2 * daemon::most_password_bytes, "cannot read the password");
  std::string password(daemon::without_byte_order_mark(input));
  return password.erase(password.find_last_not_of("\r\n") + 1);
}

std::string password_from_prompt() {
  if (isatty(STDIN_FILENO) == 0) {
    throw std::runtime_error("an account needs --password-stdin, --key FILE or both");
  }
  const auto ask = [](const char* prompt) {
    const char* const answer = getpass(prompt);
    return std::string(answer != nullptr ? answer : "");
  };
  std::string password = ask("Password: ");
  if (password != ask("Password again: ")) {
    throw std::runtime_error("the two passwords differ");
  }
  return password;
}

}  // namespace

int user_add_command(const Settings& settings, const UserAddOptions& options) {
  daemon::check_name(options.name);
  daemon::check_not_for_visitors(options.name, settings.ssh_guest_login);
  if (!options.email.empty()) {
    daemon::check_email(options.email);
  }
  const std::vector<std::string> keys = keys_in(options.key_files);
  std::optional<std::string> password;
  if (options.reads_password || keys.empty()) {
    password = options.reads_password ? password_from_input() : password_from_prompt();
    daemon::check_password(*password);
  }

  if (!has_storage(settings)) {
    fmt::print(stderr, "gloam: making a new database in {}\n", settings.data_folder.string());
  }
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  try {
    const sql::Account account = daemon::register_account(database, options.name, password, keys);
    sql::set_email(database, account, options.email);
    fmt::print("added {}\n", account.name);
    return exit_yes;
  } catch (const daemon::Refusal& refusal) {
    fmt::print(stderr, "gloam: {}\n", refusal.what());
    return exit_no;
  }
}

}  // namespace gloam::ops
