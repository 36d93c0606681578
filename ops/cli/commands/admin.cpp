#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/storage/storage.hpp"

namespace gloam::ops {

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

int admin_command(const Settings& settings, const daemon::ModerationAction& measure,
                  const daemon::ModerationRequest& order, bool is_confirmed) {
  require_existing_storage(settings);
  if (measure.warning != nullptr && !is_confirmed && !operator_agrees(measure.warning)) {
    return exit_no;
  }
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

bool operator_agrees(const std::string& warning) {
  if (isatty(STDIN_FILENO) == 0) {
    return true;
  }
  fmt::print(stderr, "{}\nType yes to go on: ", warning);
  std::string answer;
  std::getline(std::cin, answer);
  const bool agrees = daemon::lower_case(daemon::trimmed(answer)) == "yes";
  if (!agrees) {
    fmt::print(stderr, "gloam: nothing was done\n");
  }
  return agrees;
}

}  // namespace gloam::ops
