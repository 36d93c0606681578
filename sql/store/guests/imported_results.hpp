#pragma once

#include <map>
#include <vector>

#include "sql/store/guests/guest_results.hpp"

namespace gloam::sql {

struct LoggedLine {
  std::int64_t id = 0;
  std::int64_t first_byte = 0;
  bool has_account = false;
  bool has_dump = false;
};

/// Returns those of the lines that are already in the game's log.
std::map<std::string, LoggedLine> logged_lines(Connection& database, const std::string& game,
                                               const std::vector<std::string>& lines);

/// Gives a result the account and the dump that it lacks.
void complete_guest_result(Connection& database, std::int64_t id, const ReportedLine& line);

}  // namespace gloam::sql
