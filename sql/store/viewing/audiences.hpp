#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "sql/connection/connection.hpp"
#include "sql/store/games/live_id.hpp"

namespace gloam::sql {

/// Names a live feed. Those who watch a game with a delay have a feed of their own.
struct FeedId {
  LiveId game;
  bool is_late = false;
  auto operator<=>(const FeedId&) const = default;
};

/// Counts the watchers of each feed under each name. Visitors have an empty name.
using Attendance = std::map<std::pair<FeedId, std::string>, std::int64_t>;

struct Crowd {
  std::set<std::string> names;
  std::size_t visitors = 0;
  /// The count includes visitors, and each login of a name.
  std::size_t count = 0;
  bool operator==(const Crowd&) const = default;
};

using Crowds = std::map<FeedId, Crowd>;

/// Returns a random id under which one node or site reports its watchers.
std::int64_t new_reporter();

/// Replaces the reporter's last report. A report is valid for five seconds.
void report_attendance(Connection& database, std::int64_t reporter, const Attendance& attendance);

/// Returns the sum of all other reporters' valid reports.
Crowds crowds_elsewhere(Connection& database, std::int64_t reporter);

}  // namespace gloam::sql
