#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/storage/storage.hpp"

namespace gloam::ops {
namespace {

int print_admin_lines(const Settings& settings,
                      std::vector<std::string> (&lines_in)(sql::Connection&)) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  for (const std::string& line : lines_in(database)) {
    fmt::print("{}\n", line);
  }
  return exit_yes;
}

}  // namespace

int admin_command(const Settings& settings, const daemon::ModerationAction& measure,
                  const daemon::ModerationRequest& order) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  try {
    // No account can have this name.
    fmt::print("{}\n", daemon::moderate(database, "(operator)", measure, order));
    return exit_yes;
  } catch (const daemon::Refusal& refusal) {
    fmt::print(stderr, "gloam: {}\n", refusal.what());
    return exit_no;
  }
}

int audit_log_command(const Settings& settings) {
  return print_admin_lines(settings, daemon::audit_lines);
}

int bans_command(const Settings& settings) {
  return print_admin_lines(settings, daemon::ban_lines);
}

}  // namespace gloam::ops
