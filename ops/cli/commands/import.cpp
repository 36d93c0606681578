#include "ops/cli/commands/import.hpp"

#include <fmt/core.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/connections/keys/host_key.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/host_key.hpp"
#include "ops/cli/import/account_import.hpp"
#include "ops/cli/import/files/file_import.hpp"
#include "ops/cli/import/old_server/old_server.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/accounts/imports.hpp"
#include "sql/store/accounts/moderation.hpp"

namespace gloam::ops {
namespace {

ImportReport take_accounts(sql::Connection& database, const Settings& settings,
                           const std::vector<OldUser>& users,
                           const std::vector<std::string>& host_keys,
                           const ImportOptions& options) {
  const auto passwords = password_changes(database, users, options.is_dry_run);
  sql::Transaction transaction(database);
  for (const std::string& name : options.adopted) {
    sql::mark_imported(database, daemon::existing_account(database, name));
  }
  ImportReport report = import_accounts(database, users, passwords, settings.ssh_guest_login);
  const std::string counts =
      fmt::format("{} added, {} with a newer password, {} here already, {} not taken", report.added,
                  report.updated, report.unchanged, report.refused);
  std::vector<std::string> fingerprints;
  fingerprints.reserve(host_keys.size());
  for (const std::string& key : host_keys) {
    fingerprints.push_back(daemon::import_host_key(database, key));
  }
  sql::add_audit_record(database,
                        {"(operator)", "import", daemon::joined(fingerprints, ", "), counts});
  if (!options.is_dry_run) {
    transaction.commit();
  }

  for (const std::string& remark : report.remarks) {
    fmt::print("{}\n", remark);
  }
  fmt::print("Accounts: {}.\n", counts);
  for (const std::string& fingerprint : fingerprints) {
    fmt::print("Host key: {}, from each node's next start.\n", fingerprint);
  }
  return report;
}

void print_file_sources(const OldServer& server, const daemon::GuestEntries& entries) {
  for (const std::string& fault : entries.faults) {
    fmt::print("{}\n", daemon::one_line(fault));
  }
  if (server.root) {
    fmt::print("Files below {}{}\n", daemon::one_line(server.root->string()),
               entries.sound.empty() ? ", though no guest game is on; see guests.installed:" : ":");
  } else if (!entries.sound.empty()) {
    fmt::print("No saves or other files were looked for: name the old chroot with --root.\n");
  }
}

}  // namespace

int import_dgamelaunch_command(const Settings& settings, const ImportOptions& options) {
  // Line buffering lets a report that goes to a file survive an interruption.
  setlinebuf(stdout);
  // The files are read first, because Storage switches to the service's user, who may not read
  // them.
  const OldServer server = find_old_server(options.path, options.root);
  const std::vector<OldUser> users = read_dgamelaunch_users(server.accounts);
  const std::vector<std::string> host_keys = read_host_keys(options.host_key_files);
  require_existing_storage(settings);
  std::optional<OldTree> tree;
  if (server.root) {
    tree.emplace(*server.root);
  }

  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  const ImportReport accounts = take_accounts(database, settings, users, host_keys, options);
  print_file_sources(server, settings.guest_entries);
  FileReport files(options.lists_all);
  if (tree) {
    import_files({database, settings, *tree, accounts.owners, files, options.is_dry_run});
    files.finish();
  }
  if (options.is_dry_run) {
    fmt::print("This was a dry run, and nothing has changed.\n");
  }
  return accounts.refused > 0 || files.has_refusals() ? exit_no : exit_yes;
}

}  // namespace gloam::ops
