#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// Keeps copies of the feeds, the whereis files and the dumps on disk, for bots that read files.
/// docs/reference/feeds.md gives the layout.
class FeedsFolder {
 public:
  explicit FeedsFolder(std::filesystem::path root) : root_(std::move(root)) {}

  /// Does a bounded piece of what is due. Throws if it cannot write.
  void update(sql::Connection& database);

 private:
  /// Returns whether all the dumps are there.
  bool copy_dumps(sql::Connection& database);
  void copy_feeds(sql::Connection& database);
  void copy_whereis(sql::Connection& database);
  void put(const std::filesystem::path& path, std::string_view bytes) const;

  std::filesystem::path root_;
  /// How much of each feed has been written.
  std::map<std::filesystem::path, std::int64_t> lengths_;
  std::int64_t revision_ = -1;
  std::int64_t last_dump_ = 0;
};

}  // namespace gloam::daemon
