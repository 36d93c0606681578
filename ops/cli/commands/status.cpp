#include "ops/cli/commands/status.hpp"

#include <cstdio>

#include "ops/cli/commands/commands.hpp"
#include "ops/cli/status/server_status.hpp"
#include "ops/cli/storage/service_user.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/retirements.hpp"

namespace gloam::ops {
namespace {

void ask_database(const std::string& url, ServerStatus& status) {
  sql::Connection database(url);
  status.database = sql::database_facts(database);
  status.nodes = sql::node_reports(database);
  status.ruleset = sql::latest_choice(database);
  status.is_ruleset_retired = sql::is_retired(database, status.ruleset);
  status.games = sql::game_counts(database);
  status.background_work = sql::background_work(database);
}

}  // namespace

// Unlike other commands it applies no migration, so that it can look at a standby.
int status_command(const Settings& settings, bool wants_json) {
  require_existing_storage(settings);
  enter_data_folder(settings);
  ServerStatus status;
  try {
    if (settings.database_url.empty()) {
      status.free_bytes = static_cast<std::int64_t>(space(cluster_folder(settings)).available);
      const PrivateCluster cluster(settings, StorageUse::brief);
      ask_database(cluster.url(), status);
    } else {
      ask_database(settings.database_url, status);
    }
  } catch (const std::runtime_error& error) {
    status.database_failure = error.what();
  }
  status.problems = problems_in(status, settings);
  std::fputs((wants_json ? status_json(status) : status_text(status)).c_str(), stdout);
  return status.problems.empty() ? exit_yes : exit_no;
}

}  // namespace gloam::ops
