#include "web-scoreboard/frame/subjects.hpp"

#include "daemon/base/system/text.hpp"
#include "daemon/play/secrecy.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/games/retention.hpp"

namespace gloam::web {

sql::GameSummary named_game(const Call& call) {
  const auto id = protocol::parse_integer(call.subject);
  auto game = id ? sql::find_game(call.database, *id) : std::nullopt;
  if (!game && id && sql::was_game_removed(call.database, *id)) {
    throw HttpError(410, sql::why_no_game(call.database, *id));
  }
  if (!game) {
    throw HttpError(404, "there is no game " + daemon::in_quotes(call.subject));
  }
  return std::move(*game);
}

sql::Account named_player(const Call& call) {
  auto account = sql::find_account_by_public_name(call.database, call.subject);
  if (!account) {
    throw HttpError(404, "there is no player " + daemon::in_quotes(call.subject));
  }
  return std::move(*account);
}

sql::GameSummary named_revealed_game(const Call& call) {
  sql::GameSummary game = named_game(call);
  if (!game.revealed) {
    throw HttpError(403, daemon::why_secret(call.database, game.id));
  }
  return game;
}

}  // namespace gloam::web
