#include "daemon/base/system/text.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/pages/pages.hpp"

namespace gloam::web {
namespace {

struct BoardWording {
  const char* heading;
  const char* explanation;
};

BoardWording board_wording(const std::string& by) {
  if (by == "turns") {
    return {"Fewest turns", "Wins that wasted no step."};
  }
  if (by == "time") {
    return {"Fastest wins", "Wins in the least real time at the keyboard."};
  }
  if (by == "streak") {
    return {"Longest streaks",
            "Two wins or more in a row, with no other ranked game of the mode between them."};
  }
  return {"High scores", "Each was replayed from its first key before it was listed."};
}

std::int64_t first_rank(const sql::Slice& slice) {
  return (slice.after ? slice.after->passed : 0) + 1;
}

View ranked_games_view(sql::Connection& database, const Request& request, const BoardQuery& board) {
  const auto found = sql::leaderboard(database, board.ranking, board.filter, board.slice);
  Views games = game_views(found.items);
  std::int64_t rank = first_rank(board.slice);
  for (View& game : games) {
    game.set("rank", rank++);
  }
  return {{"games", games},
          {"has_games", !games.empty()},
          {"has_ranks", true},
          {"is_empty", games.empty()},
          {"pager", pager_view(request, board.slice, found.next)}};
}

View ranked_streaks_view(sql::Connection& database, const Request& request,
                         const BoardQuery& board) {
  const auto found = sql::longest_streaks(database, board.filter, board.slice);
  Views streaks;
  std::int64_t rank = first_rank(board.slice);
  for (const sql::Streak& streak : found.items) {
    streaks.push_back({{"rank", rank++},
                       {"player", streak.player},
                       {"player_link", "/players/" + percent_encoded(streak.player)},
                       {"length", grouped(streak.length)},
                       {"first_game", streak.first_game},
                       {"last_game", streak.last_game},
                       {"is_running", streak.is_running},
                       {"when", time_view(streak.ended_at)}});
  }
  return {{"streaks", streaks},
          {"has_streaks", !streaks.empty()},
          {"is_empty", streaks.empty()},
          {"pager", pager_view(request, board.slice, found.next)}};
}

Views board_selects(const Call& call, const sql::BoardFilter& filter,
                    const sql::BoardChoices& choices) {
  const std::string period = daemon::lower_case(call.request.query.text("period"));
  Alternatives modes = alternatives_of(ranked_modes(call.site, choices));
  for (const sql::GuestGame& game : sql::guest_games(call.database)) {
    if (const auto mode = std::ranges::find(modes, game.name, &Alternative::value);
        mode != modes.end()) {
      mode->label = game.title;
    }
  }
  const Alternatives periods{{"", "All time"},
                             {"day", "Past day"},
                             {"week", "Past week"},
                             {"month", "Past month"},
                             {"year", "Past year"}};
  return {
      select_view("mode", "Mode", modes, filter.mode),
      select_view("background", "Background", alternatives_of(choices.backgrounds, "Any"),
                  filter.background),
      select_view("people", "People", alternatives_of(choices.peoples, "Any"), filter.people),
      select_view("ruleset", "Ruleset", alternatives_of(choices.versions, "Any"), filter.ruleset),
      select_view("period", "Period", periods, period == "all" ? "" : period),
      select_view("bots", "Played by", {{"", "Humans"}, {"true", "Bots"}},
                  filter.is_for_bots ? "true" : "")};
}

}  // namespace

Response scores_page(const Call& call) {
  const Query& query = call.request.query;
  query.allow_only(
      {"by", "mode", "background", "people", "ruleset", "period", "bots", "cursor", "limit"});
  BoardQuery board = board_query(query);
  sql::BoardFilter& filter = board.filter;
  filter.mode = shown_mode(call, sql::board_choices(call.database));
  const sql::BoardChoices choices = sql::board_choices(call.database, filter.mode);

  // The links name the mode, since the default can change between one page and the next.
  Request pinned = call.request;
  pinned.query = query.with("mode", filter.mode);

  const bool is_narrowed = !(filter.background + filter.people + filter.ruleset).empty() ||
                           filter.since != 0 || filter.is_for_bots;
  const Alternatives boards{
      {"score", "Score"}, {"turns", "Fewest turns"}, {"time", "Real time"}, {"streak", "Streak"}};
  const BoardWording wording = board_wording(board.by);
  View view = board.by == "streak" ? ranked_streaks_view(call.database, pinned, board)
                                   : ranked_games_view(call.database, pinned, board);
  view.set("by", board.by)
      .set("mode", filter.mode)
      .set("heading", wording.heading)
      .set("explanation", wording.explanation)
      .set("boards", tabs_view(pinned, "by", boards, board.by))
      .set("selects", board_selects(call, filter, choices))
      .set("unfiltered_link",
           is_narrowed ? Query({{"by", board.by}, {"mode", filter.mode}}).link("/scores") : "");
  const auto guest = sql::find_guest_game(call.database, filter.mode);
  const std::string subject = guest ? guest->title : "the " + filter.mode;
  view.set("subject", subject).set("eyebrow", capitalised(subject));
  const Frame frame{.title = std::string(wording.heading) + " in " + subject,
                    .description = wording.explanation,
                    .section = "scores"};
  return page(call, frame, "pages/scores", view);
}

}  // namespace gloam::web
