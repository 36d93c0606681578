#pragma once

#include <string>
#include <vector>

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

/// One tab of a tournament's page, as rows of printable text.
struct TournamentTab {
  struct Row {
    std::string text;
    /// The row's player or clan, so that the selection can follow it when the order changes.
    std::string subject;
    bool is_own = false;
    std::vector<std::int64_t> games;
  };

  std::string name;
  /// Empty for prose, which scrolls and has no selection.
  std::string heading;
  std::vector<Row> rows;
};

/// Returns the standings first and the rules last, with any clans and trophies between.
std::vector<TournamentTab> tournament_tabs(const Tournament& tournament, const Standings& standings,
                                           const std::string& reader, int columns);

}  // namespace gloam::daemon
