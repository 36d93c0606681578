#include "daemon/games/secrecy.hpp"

#include <fmt/chrono.h>

#include "sql/store/retention.hpp"

namespace gloam::daemon {
namespace {

std::string until_the_close(const sql::Withholding& withholding) {
  return fmt::format("until tournament {} closes ({:%F %H:%M} UTC): its entrants share one dungeon",
                     withholding.tournament,
                     fmt::gmtime(static_cast<std::time_t>(withholding.ends_at)));
}

}  // namespace

std::string why_withheld(const sql::Withholding& withholding) {
  return "that game is withheld " + until_the_close(withholding);
}

std::string why_secret(sql::Connection& database, std::int64_t game_id) {
  if (sql::was_game_removed(database, game_id)) {
    return sql::why_no_game(database, game_id);
  }
  const auto withholding = sql::withholding_of(database, game_id);
  return "that game's seed is secret " +
         (withholding ? until_the_close(*withholding) : "until it has ended");
}

std::string delay_text(std::chrono::seconds delay) {
  const std::int64_t seconds = delay.count();
  if (seconds == 0 || seconds % 60 != 0) {
    return fmt::format("{} s", seconds);
  }
  return seconds % 3600 == 0 ? fmt::format("{} h", seconds / 3600)
                             : fmt::format("{} min", seconds / 60);
}

}  // namespace gloam::daemon
