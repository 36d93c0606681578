#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/public_keys.hpp"
#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/peer.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/accounts/logins.hpp"
#include "sql/store/accounts/names.hpp"

namespace gloam::ops {
namespace {

nlohmann::ordered_json account_json(const sql::AccountDetails& account) {
  using Json = nlohmann::ordered_json;
  return {{"name", account.name},
          {"marks", protocol::split_words(account.marks)},
          {"ban_reason", account.ban_reason.empty() ? Json() : Json(account.ban_reason)},
          {"email", account.email.empty() ? Json() : Json(account.email)},
          {"created_at", account.created_at},
          {"last_login_at", account.last_login_at == 0 ? Json() : Json(account.last_login_at)},
          {"games", account.games}};
}

void print_account_line(std::string_view label, const std::string& text) {
  if (!text.empty()) {
    fmt::print("  {:<14}{}\n", label, daemon::printable(text));
  }
}

}  // namespace

int user_list_command(const Settings& settings, const UserListOptions& options) {
  if (!options.addresses.empty() && !daemon::AddressRange::parse(options.addresses)) {
    throw std::runtime_error("--from takes an address, or a range such as 192.0.2.0/24");
  }
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  const auto accounts =
      sql::list_accounts(database, {daemon::printable(options.text), options.addresses});
  if (options.wants_json) {
    auto list = nlohmann::ordered_json::array();
    std::ranges::transform(accounts, std::back_inserter(list), account_json);
    fmt::print("{}\n", list.dump(2));
    return exit_yes;
  }
  constexpr const char* columns = "{:<20} {:<10} {:<10} {:>6}  {}";
  const auto day_of = [](std::int64_t time) {
    return time == 0 ? "-" : daemon::moment_text(time).substr(0, 10);
  };
  fmt::print("{}\n", fmt::format(columns, "Name", "Created", "Last login", "Games", "Marks"));
  for (const sql::AccountDetails& account : accounts) {
    fmt::print("{}\n", daemon::trimmed(fmt::format(
                           columns, account.name, day_of(account.created_at),
                           day_of(account.last_login_at), account.games, account.marks)));
  }
  return exit_yes;
}

int user_show_command(const Settings& settings, const UserListOptions& options) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  const auto account = daemon::account_for_login(database, options.text);
  if (!account) {
    fmt::print(stderr, "gloam: there is no player {}\n", daemon::in_quotes(options.text));
    return exit_no;
  }
  const sql::AccountDetails details = sql::list_accounts(database, {.id = account->id}).at(0);
  const sql::Credentials credentials = sql::credentials_of(database, *account);
  std::vector<std::string> keys(credentials.public_keys.size());
  std::ranges::transform(credentials.public_keys, keys.begin(), daemon::key_fingerprint);
  const auto former_names = sql::is_erased(database, account->id)
                                ? std::vector<std::string>()
                                : sql::former_names_of(database, *account);
  const std::vector<sql::Login> logins = sql::logins_of(database, *account);
  if (options.wants_json) {
    auto document = account_json(details);
    document.update({{"former_names", former_names},
                     {"has_password", !credentials.password_hash.empty()},
                     {"keys", keys},
                     {"logins", nlohmann::ordered_json::array()}});
    for (const auto& [time, address, method] : logins) {
      document["logins"].push_back({{"at", time}, {"address", address}, {"method", method}});
    }
    fmt::print("{}\n", document.dump(2));
    return exit_yes;
  }
  fmt::print("{}\n", details.name);
  print_account_line("Former names", daemon::joined(former_names, ", "));
  print_account_line("Created", daemon::moment_text(details.created_at));
  print_account_line("Marks", details.marks);
  print_account_line("Banned for", details.ban_reason);
  print_account_line("Email", details.email);
  print_account_line("Password", credentials.password_hash.empty() ? "none" : "set");
  for (const std::string& key : keys) {
    print_account_line("Key", key);
  }
  print_account_line("Games", std::to_string(details.games));
  for (const auto& [time, address, method] : logins) {
    print_account_line(
        "Login", fmt::format("{} from {}, by {}", daemon::moment_text(time), address, method));
  }
  return exit_yes;
}

}  // namespace gloam::ops
