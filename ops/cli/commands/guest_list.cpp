#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <system_error>

#include "daemon/base/system/text.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/guest.hpp"
#include "ops/cli/storage/service_user.hpp"

namespace gloam::ops {

std::vector<std::filesystem::path> private_paths(const Settings& settings) {
  std::vector<std::filesystem::path> paths{settings.data_folder, backup_folder(settings)};
  paths.insert(paths.end(), settings.settings_files.begin(), settings.settings_files.end());
  return paths;
}

int guest_list_command(const Settings& settings, const GuestCommandOptions& options) {
  std::vector<std::string> faults = settings.guest_entries.faults;
  auto games = nlohmann::ordered_json::array();
  std::string table;
  for (const daemon::GuestEntry& entry : settings.guest_entries.sound) {
    const std::string& program = entry.command.front();
    // A program that `reads` maps into the sandbox has another path on this machine.
    if (entry.reads.empty() && access(program.c_str(), X_OK) != 0) {
      faults.push_back(fmt::format("the guest game '{}' is off: cannot run {}: {}", entry.name,
                                   program, std::generic_category().message(errno)));
      continue;
    }
    games.push_back({{"name", entry.name}, {"title", entry.title}, {"command", entry.command}});
    table +=
        fmt::format("{:<20}  {:<30}  {}\n", entry.name, entry.title, daemon::one_line(program));
  }
  if (options.wants_json) {
    const nlohmann::ordered_json document{{"games", games}, {"faults", faults}};
    fmt::print("{}\n", document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
  } else {
    fmt::print("{}", table.empty() ? "No guest game is on.\n" : table);
    for (const std::string& fault : faults) {
      fmt::print("{}\n", daemon::one_line(fault));
    }
  }
  return faults.empty() ? exit_yes : exit_no;
}

}  // namespace gloam::ops
