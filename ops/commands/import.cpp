#include "ops/commands/import.hpp"

#include <fmt/core.h>

#include "daemon/system/files.hpp"
#include "daemon/system/refusal.hpp"
#include "daemon/transports/ssh/host_key.hpp"
#include "ops/commands/commands.hpp"
#include "ops/moving/account_import.hpp"
#include "ops/storage/storage.hpp"
#include "sql/store/moderation.hpp"

namespace gloam::ops {
namespace {

std::string host_key_in(const std::string& file) {
  constexpr std::size_t most_bytes = std::size_t{64} << 10;
  std::string text = daemon::read_file(file, most_bytes);
  try {
    daemon::parse_host_key(text);
  } catch (const daemon::Refusal& refusal) {
    throw std::runtime_error(fmt::format("{}: {}", file, refusal.what()));
  }
  return text;
}

}  // namespace

int import_dgamelaunch_command(const Settings& settings, const ImportOptions& options) {
  // First, because root may read them and the service's user, whom the storage becomes, may not.
  const std::vector<OldUser> users = read_dgamelaunch_users(options.path);
  const std::string host_key =
      options.host_key_file.empty() ? "" : host_key_in(options.host_key_file);

  require_existing_storage(settings);
  const Storage storage(settings, Stay::brief);
  sql::Connection database(storage.url());
  sql::Transaction transaction(database);
  const ImportReport report = import_accounts(database, users, settings.ssh_guest_login);
  const std::string counts =
      fmt::format("{} added, {} with a newer password, {} here already, {} not taken", report.added,
                  report.updated, report.unchanged, report.refused);
  const std::string fingerprint =
      host_key.empty() ? "" : daemon::replace_host_key(database, host_key);
  sql::add_audit_record(database, {"(operator)", "import", fingerprint, counts});
  if (!options.is_dry_run) {
    transaction.commit();
  }

  for (const std::string& remark : report.remarks) {
    fmt::print("{}\n", remark);
  }
  fmt::print("Accounts: {}.\n", counts);
  if (!fingerprint.empty()) {
    fmt::print("Host key: {}, from each node's next start.\n", fingerprint);
  }
  if (options.is_dry_run) {
    fmt::print("This was a dry run, and nothing has changed.\n");
  }
  return report.refused == 0 ? exit_yes : exit_no;
}

}  // namespace gloam::ops
