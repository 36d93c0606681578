#include <fmt/core.h>

#include "daemon/system/refusal.hpp"
#include "ops/commands/commands.hpp"
#include "ops/storage/storage.hpp"

namespace gloam::ops {

int admin_command(const Settings& settings, const daemon::Measure& measure,
                  const daemon::Order& order) {
  require_existing_storage(settings);
  const Storage storage(settings, Stay::brief);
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
  require_existing_storage(settings);
  const Storage storage(settings, Stay::brief);
  sql::Connection database(storage.url());
  for (const std::string& line : daemon::audit_lines(database)) {
    fmt::print("{}\n", line);
  }
  return exit_yes;
}

}  // namespace gloam::ops
