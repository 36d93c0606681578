#pragma once

#include <string>
#include <vector>

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

/// One of the parts between which a tournament's page turns, as rows of printable text.
struct Sheet {
  struct Row {
    std::string text;
    /// Whom or what it is about, so that the selection can follow it up and down.
    std::string subject;
    bool is_own = false;
    std::vector<std::int64_t> games;
  };

  std::string name;
  /// Empty for prose, which scrolls and has no selection.
  std::string heading;
  std::vector<Row> rows;
};

/// The standings first and the rules last, with clans and trophies between if it has them.
std::vector<Sheet> sheets_of(const Tournament& tournament, const Standings& standings,
                             const std::string& reader, int columns);

}  // namespace gloam::daemon
