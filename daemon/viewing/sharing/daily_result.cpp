#include "daemon/viewing/sharing/daily_result.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gloam::daemon {

std::string daily_result(const std::string& site, const sql::GameSummary& game) {
  constexpr std::string_view prefix = "daily-";
  constexpr std::int64_t floors_of_a_sprint = 5;
  const std::string tournament = game.tournament();
  if (!tournament.starts_with(prefix) || !game.has_ended() || game.verdict != "verified") {
    return "";
  }
  const std::string outcome = game.facts.text("outcome");
  const std::int64_t depth =
      std::clamp<std::int64_t>(game.facts.number("depth"), 0, floors_of_a_sprint);
  const std::string way =
      std::string(std::max<std::int64_t>(depth - 1, 0), '>') + (outcome == "won" ? '*' : 'x');
  return fmt::format("Gloam daily {} [{:.<{}}]\n{}: {} points in {} turns{}",
                     tournament.substr(prefix.size()), way, floors_of_a_sprint,
                     outcome == "won"    ? "Won"
                     : outcome == "died" ? "Fell"
                                         : "Stopped",
                     game.facts.number("score"), game.facts.number("turns"),
                     site.empty()
                         ? ""
                         : fmt::format("\n{}/tournaments/{}",
                                       site.substr(0, site.find_last_not_of('/') + 1), tournament));
}

}  // namespace gloam::daemon
