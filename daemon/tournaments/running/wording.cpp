#include "daemon/tournaments/running/wording.hpp"

#include "daemon/base/system/durations.hpp"

namespace gloam::daemon {
namespace {

std::string countdown_text(std::int64_t seconds) {
  return seconds < 60 ? "moments"
                      : rounded_duration(std::chrono::seconds(seconds), DurationUnit::minutes,
                                         DurationUnit::days);
}

}  // namespace

std::string time_left_text(const Tournament& tournament, std::int64_t now) {
  const std::string& phase = tournament.row.phase;
  if (phase == "upcoming") {
    return "starts in " + countdown_text(tournament.rules.start - now);
  }
  if (phase == "running") {
    return "ends in " + countdown_text(tournament.rules.end - now);
  }
  return phase == "closing" ? "being closed" : "closed";
}

const std::string& title_of(const Tournament& tournament) {
  return tournament.rules.title.empty() ? tournament.row.name : tournament.rules.title;
}

std::string why_trophies_wait(const Tournament& tournament) {
  return tournament.rules.shares_seed && tournament.row.phase != "closed"
             ? "Holders are named at the close, since deeds tell of the dungeon."
             : "";
}

}  // namespace gloam::daemon
