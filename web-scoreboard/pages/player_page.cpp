#include <algorithm>
#include <array>

#include "sql/store/boards/statistics.hpp"
#include "sql/store/viewing/watching.hpp"
#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/guests/player_pages.hpp"
#include "web-scoreboard/pages/honours.hpp"
#include "web-scoreboard/pages/pages.hpp"
#include "web-scoreboard/pages/results_chart.hpp"

namespace gloam::web {
namespace {

Views record_views(const sql::Profile& profile) {
  Views records;
  for (const sql::ModeRecord& record : profile.modes) {
    records.push_back(
        {{"mode", capitalised(record.mode)},
         {"played", counted(record.games, "game")},
         {"wins", grouped(record.wins)},
         {"deaths", grouped(record.deaths)},
         {"given_up", grouped(record.given_up)},
         {"win_rate", percentage(record.wins, record.games)},
         {"best_score", grouped(record.best_score)},
         {"best_link", record.best_game == 0 ? "" : "/games/" + std::to_string(record.best_game)},
         {"longest_streak", grouped(record.longest_streak)},
         {"running_streak", grouped(record.running_streak)},
         {"turns", counted(record.turns, "turn")},
         {"play_time", duration_text(record.play_seconds)}});
  }
  return records;
}

/// Charts one mode, since the scores of two cannot share an axis. False if there is nothing to
/// draw.
Value recent_results(const Call& call, const sql::Account& account, const std::string& mode) {
  if (mode.empty()) {
    return false;
  }
  sql::GameList games =
      sql::search_games(call.database, {.player = account.name, .mode = mode, .state = "ended"},
                        {.most = most_charted_games})
          .items;
  std::erase_if(games, [](const sql::GameSummary& game) {
    return !game.ranked || game.verdict != "verified";
  });
  if (games.empty()) {
    return false;
  }
  return results_chart_view(games).set("mode", mode);
}

}  // namespace

Response player_page(const Call& call) {
  const sql::Account account = named_player(call);
  const Query& query = call.request.query;
  query.allow_only({"mode", "cursor", "limit"});
  const sql::Slice slice = slice_of(query);
  const sql::Profile profile = sql::profile_of(call.database, account);

  sql::BoardChoices played;
  for (const sql::ModeRecord& record : profile.modes) {
    played.modes.push_back(record.mode);
  }
  const std::vector<std::string> modes = known_modes(call.site, played);
  const std::string mode = asked_mode(query, modes);
  const std::string charted_mode =
      mode.empty() && !played.modes.empty() ? played.modes.front() : mode;

  const auto history = sql::search_games(
      call.database, {.player = account.name, .mode = mode, .state = "ended"}, slice);
  const sql::GameList unfinished = sql::unfinished_games_of(call.database, account);
  const bool can_be_watched = !sql::public_games_of(call.database, std::array{account.id}).empty();

  const Frame frame{.title = account.name,
                    .description = "The records, streaks and games of " + account.name + '.',
                    .styles = {"styles/records.css", "styles/guests.css"}};
  return page(
      call, frame, "pages/player",
      {{"name", account.name},
       {"is_bot", account.is_bot},
       {"is_deleted", account.is_deleted},
       {"joined", time_view(profile.joined_at)},
       {"watch_now_link", can_be_watched ? "/watch/" + percent_encoded(account.name) : ""},
       {"search_link", "/games?player=" + percent_encoded(account.name)},
       {"records", record_views(profile)},
       {"has_records", !profile.modes.empty()},
       {"unfinished", unfinished.empty() ? Value(false) : View{{"games", game_views(unfinished)}}},
       {"guests", slice.after ? Value(false) : guest_summary_view(call, account)},
       {"honours", slice.after || profile.modes.empty()
                       ? Value(false)
                       : honours_view(call, account, charted_mode)},
       {"windows", slice.after ? Value(false) : windows_view(call, account.id)},
       {"mode", mode},
       {"modes", tabs_view(call.request, "mode", alternatives_of(modes, "All"), mode)},
       {"chart", slice.after ? Value(false) : recent_results(call, account, charted_mode)},
       {"games", game_views(history.items)},
       {"has_games", !history.items.empty()},
       {"pager", pager_view(call.request, slice, history.next)}});
}

}  // namespace gloam::web
