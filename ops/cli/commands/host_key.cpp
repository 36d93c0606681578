#include "ops/cli/commands/host_key.hpp"

#include <fmt/core.h>

#include <set>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/connections/keys/host_key.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/accounts/moderation.hpp"

namespace gloam::ops {
namespace {

void print_host_keys(const daemon::HostKeys& keys) {
  for (const daemon::SshKey& key : keys) {
    fmt::print("{}\n", daemon::host_key_fingerprint(key));
  }
}

}  // namespace

std::vector<std::string> read_host_keys(const std::vector<std::string>& files) {
  constexpr std::size_t most_bytes = std::size_t{64} << 10;
  std::vector<std::string> texts;
  std::set<std::string> types;
  for (const std::string& file : files) {
    texts.push_back(daemon::read_file(file, most_bytes));
    try {
      if (!types.insert(daemon::host_key_type(daemon::parse_host_key(texts.back()))).second) {
        throw daemon::Refusal("a server has one host key of each type, and this is a second");
      }
    } catch (const daemon::Refusal& refusal) {
      throw std::runtime_error(fmt::format("{}: {}", file, refusal.what()));
    }
  }
  return texts;
}

int host_key_show_command(const Settings& settings) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  print_host_keys(daemon::ensure_host_keys(database, false));
  return exit_yes;
}

int host_key_replace_command(const Settings& settings) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  sql::Transaction transaction(database);
  const daemon::HostKeys keys = daemon::replace_host_keys(database, settings.ssh_makes_rsa_key);
  sql::add_audit_record(
      database, {"(operator)", "replace-host-key", daemon::host_key_fingerprint(keys.front()), ""});
  transaction.commit();
  print_host_keys(keys);
  fmt::print("Restart every node, and publish these fingerprints.\n");
  return exit_yes;
}

int host_key_import_command(const Settings& settings, const std::vector<std::string>& files) {
  // The files are read first, because Storage switches to the service's user, who may not read
  // them.
  const std::vector<std::string> texts = read_host_keys(files);
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  sql::Transaction transaction(database);
  for (const std::string& text : texts) {
    sql::add_audit_record(
        database, {"(operator)", "import-host-key", daemon::import_host_key(database, text), ""});
  }
  transaction.commit();
  print_host_keys(daemon::ensure_host_keys(database, false));
  fmt::print("Each node has these from its next start.\n");
  return exit_yes;
}

}  // namespace gloam::ops
