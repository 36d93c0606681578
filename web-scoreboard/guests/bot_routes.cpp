#include "web-scoreboard/guests/bot_routes.hpp"

#include <ctime>

#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/guests/bot_files.hpp"
#include "sql/store/guests/guest_boards.hpp"
#include "web-scoreboard/feeds/feed_routes.hpp"
#include "web-scoreboard/guests/guest_files.hpp"
#include "web-scoreboard/guests/guest_subjects.hpp"

namespace gloam::web {
namespace {

std::string before_dot(const std::string& file) { return file.substr(0, file.find('.')); }

Response guest_dump_named(const Call& call, const sql::DumpName& name) {
  const auto account = sql::find_account_by_public_name(call.database, name.player);
  const std::int64_t result = sql::guest_result_at(call.database, name, account);
  if (result == 0) {
    throw HttpError(404, "there is no such dump of " + daemon::in_quotes(name.player));
  }
  return users_text_file(sql::guest_dump(call.database, result));
}

}  // namespace

Response guest_livelog_file(const Call& call) {
  return answer_line_feed(call, sql::guest_livelog_feed(named_guest_game(call, call.subject).name));
}

Response guest_whereis_file(const Call& call) {
  const sql::GuestGame game = named_guest_game(call, call.subject);
  const std::string player = before_dot(call.detail);
  for (const sql::Whereis& file : sql::whereis_files(call.database)) {
    if (file.game == game.name && daemon::lower_case(file.player) == daemon::lower_case(player)) {
      return users_text_file(file.line);
    }
  }
  throw HttpError(404, daemon::in_quotes(player) + " is not playing " + game.name + " in public");
}

// Each bot has its own ending for the file's name, so any will do.
Response dump_by_start_time(const Call& call) {
  const auto& [game, file] = call.rest;
  const sql::DumpName name{
      .game = daemon::printable(game),
      .player = daemon::printable(call.detail),
      .started_at = std::clamp<std::int64_t>(protocol::parse_integer(before_dot(file)).value_or(0),
                                             0, 1LL << 36)};
  if (const auto account = sql::find_account_by_public_name(call.database, name.player);
      account && game == "gloam") {
    const auto own =
        sql::find_game(call.database, sql::game_begun_at(call.database, *account, name.started_at));
    if (own && own->revealed) {
      return users_text_file(sql::dump_of(call.database, *own));
    }
  }
  return guest_dump_named(call, name);
}

// Crawl's name for one is morgue-NAME-YYYYMMDD-HHMMSS.txt.
Response morgue_by_end_time(const Call& call) {
  const std::string stem = before_dot(call.rest[0]);
  const std::string time = stem.substr(stem.size() - std::min<std::size_t>(stem.size(), 15));
  std::tm end{};
  const bool has_time = strptime(time.c_str(), "%Y%m%d-%H%M%S", &end) != nullptr;
  return guest_dump_named(call,
                          {.game = named_guest_game(call, call.subject).name,
                           .player = daemon::printable(call.detail),
                           .ended_at = has_time ? std::max<std::int64_t>(timegm(&end), 0) : 0});
}

}  // namespace gloam::web
