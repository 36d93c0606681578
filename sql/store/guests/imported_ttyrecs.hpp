#pragma once

#include <map>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A game, and the name that the recording had on the old server.
using TtyrecName = std::pair<std::string, std::string>;

struct TtyrecSizes {
  /// The size of the old file, which may be compressed.
  std::int64_t file = 0;
  /// The total size of the recording's complete frames.
  std::int64_t length = 0;
  /// The size that counts against the quota.
  std::int64_t stored = 0;
};

struct Ttyrec {
  TtyrecSizes sizes;
  /// These are Unix times.
  std::int64_t started_at = 0;
  std::int64_t ended_at = 0;
  /// Each part is a zstd frame.
  std::vector<std::string> parts;
};

/// Returns the account's imported recordings that the quota has not removed.
std::map<TtyrecName, TtyrecSizes> imported_ttyrecs(Connection& database, std::int64_t account_id);
/// Returns the bytes that the account's recordings made on this server count against the quota.
std::int64_t own_recording_bytes(Connection& database, std::int64_t account_id);

/// Adds the recording, or replaces the one of the same name. Call it in a transaction.
void store_ttyrec(Connection& database, std::int64_t account_id, const TtyrecName& name,
                  const Ttyrec& ttyrec);
void note_ttyrec_file_size(Connection& database, std::int64_t account_id, const TtyrecName& name,
                           std::int64_t size);

}  // namespace gloam::sql
