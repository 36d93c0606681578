#pragma once

#include <map>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A game, and the name that the recording had on the old server.
using TtyrecName = std::pair<std::string, std::string>;

struct TtyrecSizes {
  /// Of the old file, which may be compressed.
  std::int64_t file = 0;
  /// Of its whole frames.
  std::int64_t length = 0;
  /// What counts against the quota.
  std::int64_t stored = 0;
};

struct Ttyrec {
  TtyrecSizes sizes;
  /// Unix times.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
  /// zstd frames.
  std::vector<std::string> parts;
};

/// Those that the quota has not removed.
std::map<TtyrecName, TtyrecSizes> imported_ttyrecs(Connection& database, std::int64_t account_id);
/// What the account's recordings that were made here count against the quota.
std::int64_t own_recording_bytes(Connection& database, std::int64_t account_id);

/// Adds it, or replaces the one of its name. It must be in a transaction.
void store_ttyrec(Connection& database, std::int64_t account_id, const TtyrecName& name,
                  const Ttyrec& ttyrec);
void note_ttyrec_file_size(Connection& database, std::int64_t account_id, const TtyrecName& name,
                           std::int64_t size);

}  // namespace gloam::sql
