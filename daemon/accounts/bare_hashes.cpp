#include "daemon/accounts/bare_hashes.hpp"

#include <fmt/core.h>

#include <utility>

#include "daemon/accounts/old_passwords.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/rest.hpp"
#include "sql/store/accounts/imports.hpp"

namespace gloam::daemon {
namespace {

/// Returns false if the work must wait for the nodes of an earlier release to stop.
bool try_wrapping_hashes(const std::stop_token& stop, sql::Connection& database) {
  const auto accounts = sql::accounts_with_bare_hashes(database);
  if (!accounts.empty() && sql::has_node_from_before_wrapping(database)) {
    return false;
  }
  std::size_t count = 0;
  for (auto next = accounts.begin(); next != accounts.end() && !stop.stop_requested(); ++next) {
    const std::string hash = sql::credentials_of(database, *next).password_hash;
    if (is_old_hash(hash) && sql::swap_password_hash(database, *next, hash, wrap_old_hash(hash))) {
      ++count;
    }
  }
  if (count > 0) {
    log_info(fmt::format("imported passwords wrapped in Argon2id: {}", count));
  }
  return true;
}

}  // namespace

void wrap_bare_hashes(const std::stop_token& stop, const std::string& database_url) {
  sql::Connection database(database_url);
  for (bool has_warned = false; !stop.stop_requested();) {
    try {
      if (try_wrapping_hashes(stop, database)) {
        return;
      }
    } catch (const std::exception& error) {
      if (!std::exchange(has_warned, true)) {
        log_warning(fmt::format("imported passwords are not all wrapped yet: {}", error.what()));
      }
    }
    rest(stop, std::chrono::seconds(2));
  }
}

}  // namespace gloam::daemon
