#pragma once

#include <string>
#include <vector>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct LedgerCheckOptions {
  /// Empty for the server's own ledger, and `-` for standard input.
  std::string file;
  std::string key;
  std::vector<std::string> receipts;
  bool wants_json = false;
};

int ledger_check_command(const Settings& settings, const LedgerCheckOptions& options);
/// The part that needs no database.
int ledger_file_command(const LedgerCheckOptions& options);
int ledger_export_command(const Settings& settings);
int ledger_rotate_key_command(const Settings& settings);

}  // namespace gloam::ops
