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

/// Those who see a game late are an audience apart.
struct FeedId {
  LiveId game;
  bool is_late = false;
  auto operator<=>(const FeedId&) const = default;
};

/// How many watch each stage under each name. Guests have an empty one.
using Attendance = std::map<std::pair<FeedId, std::string>, std::int64_t>;

struct Crowd {
  std::set<std::string> names;
  std::size_t visitors = 0;
  /// With the guests, and with each login of a name.
  std::size_t count = 0;
  bool operator==(const Crowd&) const = default;
};

using Crowds = std::map<FeedId, Crowd>;

/// A number for one node or site to report under.
std::int64_t new_reporter();

/// Replaces the reporter's last report. It counts for five seconds.
void report_attendance(Connection& database, std::int64_t reporter, const Attendance& attendance);

/// What all other reporters have said, added up.
Crowds crowds_elsewhere(Connection& database, std::int64_t reporter);

}  // namespace gloam::sql
