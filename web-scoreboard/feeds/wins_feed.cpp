#include "web-scoreboard/feeds/wins_feed.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "sql/store/boards/boards.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/templating/templates.hpp"

namespace gloam::web {
namespace {

std::string atom_time(std::time_t time) { return fmt::format("{:%FT%TZ}", fmt::gmtime(time)); }

View win_entry(const sql::GameSummary& game) {
  return {{"id", game.id},
          {"player", game.player},
          {"players", game.players(" and ")},

          {"mode", game.mode},
          {"title", game.title()},
          {"cause", game.facts.text("cause")},
          {"background", game.facts.text("background")},
          {"people", game.facts.text("people")},
          {"score", grouped(game.facts.number("score"))},
          {"turns", grouped(game.facts.number("turns"))},
          {"duration", duration_text(game.play_seconds)},
          {"ended", atom_time(game.ended_at)}};
}

}  // namespace

Response answer_wins_feed(const Call& call) {
  constexpr int most_wins = 50;
  Views wins;
  std::int64_t updated_at = 0;
  for (const sql::GameSummary& game : sql::latest_with_outcome(call.database, "won", most_wins)) {
    wins.push_back(win_entry(game));
    updated_at = std::max(updated_at, game.ended_at);
  }
  return {.content_type = "application/atom+xml; charset=utf-8",
          .body = call.site.templates.render(
              "feeds/wins",
              {{"origin", call.request.origin},
               {"server", call.site.facts->name.empty() ? "Gloam" : call.site.facts->name},
               {"updated", atom_time(updated_at)},
               {"wins", wins}}),
          .headers = {{"Access-Control-Allow-Origin", "*"}}};
}

}  // namespace gloam::web
