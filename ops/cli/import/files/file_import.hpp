#pragma once

#include "daemon/guests/entries/guest_settings.hpp"
#include "ops/cli/import/files/file_report.hpp"
#include "ops/cli/import/files/owners.hpp"
#include "ops/cli/import/old_server/old_tree.hpp"

namespace gloam::ops {

/// What each step of the import of files works with. Every step writes in short transactions, so
/// that a server beside it does not wait, and in a dry run only reads.
struct FileImport {
  sql::Connection& database;
  const daemon::GuestSettings& settings;
  const OldTree& tree;
  const Owners& owners;
  FileReport& report;
  bool is_dry_run = false;
};

/// Imports saves, options, results with their dumps, and recordings.
void import_files(const FileImport& import);

}  // namespace gloam::ops
