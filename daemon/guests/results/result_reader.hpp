#pragma once

#include "daemon/guests/folders/folder_archive.hpp"
#include "daemon/guests/folders/guest_paths.hpp"
#include "sql/store/guests/guest_results.hpp"

namespace gloam::daemon {

/// Finds what a game reported in one player's sitting.
class ResultReader {
 public:
  ResultReader(const GuestPaths& places, const GuestEntry& entry, std::string player);

  /// How long the log is now, if the players share it. Otherwise 0.
  std::int64_t shared_log_size() const;

  /// Takes the log and the dumps out of the player's files. A shared log is read from `offset`,
  /// and only the player's own lines count. A bad line is logged.
  std::vector<sql::ReportedLine> gather(FolderFiles& files, std::int64_t offset,
                                        std::int64_t account_id) const;

 private:
  struct Place {
    bool is_shared = false;
    std::string path;
  };

  Place place_of(const std::string& path) const;
  std::optional<std::string> take(FolderFiles& files, const Place& place, std::int64_t offset,
                                  std::size_t most_bytes) const;

  std::filesystem::path shared_;
  const GuestEntry& entry_;
  std::string player_;
};

}  // namespace gloam::daemon
