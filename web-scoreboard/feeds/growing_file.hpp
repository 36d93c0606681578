#pragma once

#include <vector>

#include "sql/store/backups/feed_breaks.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

/// A file in the database whose bytes never change once they have been served, except at a break.
struct GrowingFile {
  std::string content_type;
  std::int64_t length = 0;
  std::vector<sql::FeedBreak> breaks;
  /// Runs on a worker, and is asked only for bytes within the length.
  std::function<std::string(sql::Connection& database, std::int64_t offset, std::int64_t count)>
      read;
};

/// Answers with the whole file or a range, as docs/reference/feeds.md promises to pollers. Throws
/// HttpError for a range that would continue a copy from before a restore.
Response answer_growing_file(const Request& request, sql::Connection& database,
                             const GrowingFile& file);

}  // namespace gloam::web
