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

/// Returns the breaks in order. `feed` is a Feed's name, or `guests/GAME`.
std::vector<FeedBreak> breaks_in_feed(Connection& database, const std::string& feed);

// A restore calls one of these.

/// Records a break in each feed that the table `replaced` shows to have grown.
void break_feeds_that_grew(Connection& database);
/// Records a break in every feed, with a generous guess at how far it had grown.
void break_all_feeds(Connection& database, std::int64_t backup_made_at);

}  // namespace gloam::sql
