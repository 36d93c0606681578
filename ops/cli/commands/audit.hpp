#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

struct AuditOptions {
  std::vector<std::string> files;
  std::optional<std::string> tournament;
  std::optional<std::string> key;
  std::optional<std::string> engine_file;
  std::optional<std::string> ledger_file;
  std::vector<std::string> receipts;
  std::optional<std::string> report_file;
  bool skips_luck = false;
  bool wants_json = false;
};

int audit_command(const Settings& settings, const AuditOptions& options);

/// The part that needs no database.
int audit_files_command(const Settings& settings, const AuditOptions& options);

}  // namespace gloam::ops
