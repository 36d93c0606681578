#include "daemon/tournaments/outlook.hpp"

#include <fmt/core.h>

namespace gloam::daemon {
namespace {

std::string countdown_text(std::int64_t seconds) {
  const std::int64_t minutes = seconds / 60;
  const std::int64_t hours = minutes / 60;
  if (hours >= 24) {
    return fmt::format("{} d {} h", hours / 24, hours % 24);
  }
  if (hours > 0) {
    return fmt::format("{} h {} min", hours, minutes % 60);
  }
  return minutes > 0 ? fmt::format("{} min", minutes) : "moments";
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
