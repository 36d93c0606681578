#include "daemon/play/secrecy.hpp"

#include <fmt/chrono.h>

#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/retention.hpp"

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
  if (const auto game = sql::find_game(database, game_id); game && game->is_of_erased_player()) {
    return "that game's player was erased, and its replay with them";
  }
  const auto withholding = sql::withholding_of(database, game_id);
  return "that game's seed is secret " +
         (withholding ? until_the_close(*withholding) : "until it has ended");
}

}  // namespace gloam::daemon
