#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Those who see a game late are an audience apart.
struct StageId {
  std::int64_t game_id = 0;
  bool is_late = false;
  auto operator<=>(const StageId&) const = default;
};

/// How many watch each stage under each name. Guests have an empty one.
using Attendance = std::map<std::pair<StageId, std::string>, std::int64_t>;

struct Crowd {
  std::set<std::string> names;
  std::size_t guests = 0;
  /// With the guests, and with each login of a name.
  std::size_t count = 0;
  bool operator==(const Crowd&) const = default;
};

using Crowds = std::map<StageId, Crowd>;

/// A number for one node or site to report under.
std::int64_t new_reporter();

/// Replaces the reporter's last report. It counts for five seconds.
void report_attendance(Connection& database, std::int64_t reporter, const Attendance& attendance);

/// What all other reporters have said, added up.
Crowds crowds_elsewhere(Connection& database, std::int64_t reporter);

}  // namespace gloam::sql
