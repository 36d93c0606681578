#include "ops/cli/commands/ledger.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <iostream>
#include <system_error>

#include "daemon/base/system/text.hpp"
#include "game/protocol/ledger/entry_lists.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/local/known_keys.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/checks/ledger_comparison.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::ops {
namespace {

struct CheckedLedger {
  bool is_sound() const { return report.fault_count == 0 && is_trusted; }

  protocol::LedgerReport report;
  /// Whether a key that the user trusts has signed any of it.
  bool is_trusted = true;
};

CheckedLedger check_ledger_file(const std::string& path, const std::string& key,
                                const std::set<std::string>& receipts) {
  protocol::LedgerCheck check(key, receipts);
  const auto known = key.empty() ? known_keys() : std::map<std::string, std::string>{{key, ""}};
  bool is_trusted = false;
  std::ifstream file;
  if (path != "-") {
    file.open(path, std::ios::binary);
    if (!file) {
      throw std::system_error(errno, std::generic_category(), "cannot read " + path);
    }
  }
  try {
    protocol::read_entries(path == "-" ? std::cin : file, [&](const protocol::LedgerEntry& entry) {
      check.add(entry);
      is_trusted = is_trusted || known.contains(protocol::fingerprint(entry.signature.public_key));
    });
  } catch (const protocol::FormatError& error) {
    throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
  }
  protocol::LedgerReport report = check.report();
  if (report.entries == 0) {
    // A failed download can leave an empty file.
    throw std::runtime_error(path + " has no entries to check");
  }
  if (!key.empty() && report.fault_count == 0) {
    remember_key(key, path == "-" ? "a ledger" : path);
  }
  return {std::move(report), is_trusted};
}

std::string key_in(const LedgerCheckOptions& options) {
  return options.key.empty() ? "" : typed_fingerprint(options.key);
}

std::set<std::string> receipts_in(const LedgerCheckOptions& options) {
  std::set<std::string> receipts;
  for (const std::string& typed : options.receipts) {
    receipts.insert(typed_receipt(typed));
  }
  return receipts;
}

void print_ledger_report(const CheckedLedger& checked, std::size_t receipts) {
  const protocol::LedgerReport& report = checked.report;
  for (const auto& [index, cause] : report.faults) {
    fmt::print("{}{}\n", index == 0 ? "" : fmt::format("entry {}: ", index), cause);
  }
  if (const std::int64_t more = report.fault_count - std::ssize(report.faults); more > 0) {
    fmt::print("and {} more\n", more);
  }
  fmt::print(
      "The ledger is {}.\n  Entries:                {}\n  Starts:                 {}\n"
      "  Starts with no result:  {}\n",
      checked.is_sound()       ? "sound"
      : report.fault_count > 0 ? "NOT sound"
                               : "unbroken, but of an unknown key",
      report.entries, report.starts, report.starts_without_result);
  if (report.entries > 0) {
    fmt::print("  Signing keys:           {}\n  Last entry's receipt:   {}\n",
               daemon::joined(report.keys, ", then "), report.last_receipt);
  }
  for (const std::int64_t index : report.restores) {
    fmt::print("  Restored from a backup: in entry {}\n", index);
  }
  if (receipts > 0 && report.fault_count == 0) {
    fmt::print("  Receipts found:         {}\n", receipts);
  }
}

void print_ledger_report_as_json(const CheckedLedger& checked) {
  const protocol::LedgerReport& report = checked.report;
  auto faults = nlohmann::json::array();
  for (const auto& [index, cause] : report.faults) {
    faults.push_back(
        {{"index", index == 0 ? nlohmann::json() : nlohmann::json(index)}, {"cause", cause}});
  }
  const nlohmann::json document{{"sound", checked.is_sound()},
                                {"trusted", checked.is_trusted},
                                {"entries", report.entries},
                                {"starts", report.starts},
                                {"results", report.results},
                                {"starts_without_result", report.starts_without_result},
                                {"restores", report.restores},
                                {"keys", report.keys},
                                {"last_receipt", report.last_receipt},
                                {"fault_count", report.fault_count},
                                {"faults", faults}};
  fmt::print("{}\n", document.dump(2));
}

int report_ledger(const CheckedLedger& checked, const LedgerCheckOptions& options) {
  if (options.wants_json) {
    print_ledger_report_as_json(checked);
  } else {
    print_ledger_report(checked, options.receipts.size());
  }
  if (checked.report.fault_count > 0) {
    return exit_no;
  }
  if (!checked.is_trusted) {
    throw std::runtime_error(
        "it is not signed by a key that you trust, and anybody can make a key: get the server's "
        "fingerprint from somewhere other than this file, and give it with --key");
  }
  return exit_yes;
}

}  // namespace

int ledger_file_command(const LedgerCheckOptions& options) {
  return report_ledger(check_ledger_file(options.file, key_in(options), receipts_in(options)),
                       options);
}

int ledger_check_command(const Settings& settings, const LedgerCheckOptions& options) {
  if (!options.file.empty()) {
    return ledger_file_command(options);
  }
  const std::string key = key_in(options);
  const std::set<std::string> receipts = receipts_in(options);
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  return report_ledger({sql::check_stored_ledger(database, key, receipts)}, options);
}

int ledger_export_command(const Settings& settings) {
  constexpr int page_length = 1000;
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  for (sql::Ledger page = sql::ledger_after(database, 0, page_length); !page.empty();
       page = sql::ledger_after(database, page.back().index, page_length)) {
    for (const protocol::LedgerEntry& entry : page) {
      fmt::print("{}\n", protocol::entry_as_json(entry));
    }
  }
  // A write error must be reported, because a truncated copy would still pass a check.
  if (std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the ledger");
  }
  return exit_yes;
}

int ledger_rotate_key_command(const Settings& settings) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  const protocol::LedgerEntry entry = sql::rotate_signing_key(database);
  const protocol::Bytes32 next =
      protocol::to_bytes32(protocol::from_hex(entry.fields.text("next_key")));
  fmt::print("Entry {} hands over from the key {} to {}\n", entry.index,
             protocol::fingerprint(entry.signature.public_key), protocol::fingerprint(next));
  return exit_yes;
}

}  // namespace gloam::ops
