#pragma once

#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A restore cut the feed back to `first_byte`, and `width` bytes after that may have been served.
struct FeedBreak {
  std::int64_t first_byte = 0;
  std::int64_t width = 0;
};

/// In order, for `xlogfile`, `livelog` or `guests/GAME`.
std::vector<FeedBreak> breaks_in_feed(Connection& database, const std::string& feed);

// A restore calls one of these.

/// Where the table `replaced` shows that a feed had grown.
void break_feeds_that_grew(Connection& database);
/// Every feed, by a generous guess at how far it had grown.
void break_all_feeds(Connection& database, std::int64_t backup_made_at);

}  // namespace gloam::sql
