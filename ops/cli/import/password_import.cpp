#include "ops/cli/import/password_import.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/old_passwords.hpp"

namespace gloam::ops {
namespace {

// A password that was set or used on this server counts as newer than the old server's.
bool is_newer_password(const std::string& hash, const std::string& stored) {
  return daemon::is_old_hash(hash) &&
         (stored.empty() ||
          (daemon::holds_unused_old_hash(stored) && !daemon::holds_this_old_hash(stored, hash)));
}

}  // namespace

std::vector<PasswordChange> password_changes(sql::Connection& database,
                                             const std::vector<OldUser>& users, bool is_dry_run) {
  std::vector<PasswordChange> changes(users.size());
  for (std::size_t index = 0; index < users.size(); ++index) {
    if (const auto account = daemon::account_named(database, users[index].name)) {
      changes[index].stored = sql::credentials_of(database, *account).password_hash;
    }
  }
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < users.size(); index = next++) {
      if (const std::string& hash = users[index].password_hash;
          is_newer_password(hash, changes[index].stored)) {
        changes[index].wrapped = is_dry_run ? "dry run" : daemon::wrap_old_hash(hash);
      }
    }
  };
  std::vector<std::future<void>> threads(std::max(std::thread::hardware_concurrency(), 1U));
  std::ranges::generate(threads, [&] { return std::async(std::launch::async, work); });
  std::ranges::for_each(threads, &std::future<void>::get);
  return changes;
}

}  // namespace gloam::ops
