#include "daemon/tournaments/running/challenges.hpp"

#include <fmt/chrono.h>

#include "daemon/tournaments/rules/rules.hpp"

namespace gloam::daemon {
namespace {

constexpr std::int64_t challenge_day = 86'400;
constexpr std::int64_t challenge_week = 7 * challenge_day;

Rules daily_challenge(std::int64_t start) {
  const std::tm date = fmt::gmtime(static_cast<std::time_t>(start));
  return {.name = fmt::format("daily-{:%Y-%m-%d}", date),
          .title = fmt::format("Daily challenge, {} {:%B}", date.tm_mday, date),
          .description =
              "One sprint each, through the same dungeon. A newer account plays another "
              "dungeon, outside the standings.",
          .start = start,
          .end = start + challenge_day,
          .modes = {"sprint"},
          .attempts = 1,
          .least_account_days = 1,
          .tie_breaks = {TieBreak::turns},
          .shares_seed = true};
}

Rules weekly_challenge(std::int64_t start) {
  const std::tm date = fmt::gmtime(static_cast<std::time_t>(start));
  return {.name = fmt::format("weekly-{:%G-%V}", date),
          .title = fmt::format("Weekly challenge, from {} {:%B}", date.tm_mday, date),
          .description = "Ten sprints each, of which the best three count.",
          .start = start,
          .end = start + challenge_week,
          .modes = {"sprint"},
          .attempts = 10,
          .scoring = Scoring::sum_of_best,
          .counted_games = 3,
          .tie_breaks = {TieBreak::fewer_games, TieBreak::turns},
          .trophies = {{.name = "First light", .deed = {.outcome = "won"}}}};
}

}  // namespace

std::vector<Rules> challenges_at(const Challenges& wanted, std::int64_t now) {
  constexpr std::int64_t first_monday = 4 * challenge_day;
  const std::int64_t today = now - now % challenge_day;
  const std::int64_t monday = now - (now - first_monday) % challenge_week;
  std::vector<Rules> challenges;
  for (const int ahead : {0, 1}) {
    if (wanted.daily) {
      challenges.push_back(daily_challenge(today + ahead * challenge_day));
    }
    if (wanted.weekly) {
      challenges.push_back(weekly_challenge(monday + ahead * challenge_week));
    }
  }
  return challenges;
}

}  // namespace gloam::daemon
