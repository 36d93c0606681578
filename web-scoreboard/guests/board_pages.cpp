#include "web-scoreboard/guests/board_pages.hpp"

#include <fmt/core.h>

#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/guests/guest_views.hpp"
#include "web-scoreboard/guests/harmless_text.hpp"

namespace gloam::web {

Response guest_games_page(const Call& call) {
  constexpr int top_results = 5;
  call.request.query.allow_only({});
  Views games;
  for (const sql::GuestGame& game : sql::guest_games(call.database)) {
    const auto best = sql::best_guest_results(call.database, game.name, {.most = top_results});
    games.push_back(guest_game_view(call, game).set("results", guest_results_view(best.items, 0)));
  }
  const Frame frame{.title = "Guest games",
                    .description = "Other games that can be played here, and their best results.",
                    .section = "guests",
                    .styles = {"styles/guests.css"}};
  return page(call, frame, "guests/games", {{"games", games}, {"has_games", !games.empty()}});
}

Response guest_board_page(const Call& call) {
  const sql::GuestGame game = named_guest_game(call, call.subject);
  const auto [by, slice, results] = asked_guest_board(call, game);
  const auto passed =
      by == "score" ? std::optional(slice.after.value_or(sql::Cursor{}).passed) : std::nullopt;
  const Frame frame{.title = game.title,
                    .description = "How to play " + game.title + " here, and its results.",
                    .section = "guests",
                    .styles = {"styles/guests.css"}};
  return page(call, frame, "guests/board",
              guest_game_view(call, game)
                  .set("boards",
                       tabs_view(call.request, "by", {{"score", "Best"}, {"latest", "Latest"}}, by))
                  .set("has_board", !game.results_format.empty() || !results.items.empty())
                  .set("results", guest_results_view(results.items, passed))
                  .set("pager", pager_view(call.request, slice, results.next)));
}

Response guest_result_page(const Call& call) {
  call.request.query.allow_only({});
  const sql::ListedResult result = named_guest_result(call);
  const Frame frame{
      .title = fmt::format("{}'s game of {}", result.player, result.title),
      .description = fmt::format("{} {}: {} points, {}.",
                                 result.is_verified ? "A verified game of" : "As reported by",
                                 result.title, result.score, result.fate),
      .section = "guests",
      .styles = {"styles/game_page.css", "styles/guests.css"}};
  return page(call, frame, "guests/result",
              guest_result_view(result)
                  .set("dump", harmless_text(sql::guest_dump(call.database, result.id)))
                  .set("recordings", recordings_view(recordings_during(call.database, result))));
}

}  // namespace gloam::web
