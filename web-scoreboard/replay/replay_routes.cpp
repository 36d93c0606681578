#include <fmt/core.h>

#include "daemon/games/open_game.hpp"
#include "sql/store/stories.hpp"
#include "web-scoreboard/pages/frame.hpp"
#include "web-scoreboard/pages/wording.hpp"
#include "web-scoreboard/replay/replay_session.hpp"
#include "web-scoreboard/replay/speeds.hpp"
#include "web-scoreboard/site/route.hpp"
#include "web-scoreboard/site/subjects.hpp"

namespace gloam::web {
namespace {

Views replay_milestone_views(const sql::Story& story) {
  Views views;
  for (const sql::Milestone& milestone : story.milestones) {
    views.push_back({{"kind", milestone.kind},
                     {"text", milestone.text},
                     {"turn", grouped(milestone.turn)},
                     {"event", milestone.event}});
  }
  return views;
}

Response replay_player_page(const Call& call) {
  call.request.query.allow_only({"turn", "event"});
  const Moment start = Moment::in(call.request.query);
  const sql::GameSummary game = named_revealed_game(call);
  const Frame frame{
      .title = fmt::format("Replay of {}'s game {}", game.player, game.id),
      .description = fmt::format("Watch {}'s game of Gloam key by key{}.", game.player,
                                 start.turn ? ", from turn " + grouped(*start.turn) : ""),
      .section = "games",
      .styles = {"styles/screen.css", "styles/replay.css"},
      .scripts = {"scripts/replay.js"},
      .is_wide = true};
  const std::string opening = start.turn    ? fmt::format("turn={}", *start.turn)
                              : start.event ? fmt::format("event={}", *start.event)
                                            : "";
  return page(call, frame, "replay/page",
              {{"id", game.id},
               {"player", game.player},
               {"player_path", "/players/" + percent_encoded(game.player)},
               {"mode", game.mode},
               {"people", game.facts.text("people")},
               {"background", game.facts.text("background")},
               {"cause", game.facts.text("cause")},
               {"score", grouped(game.facts.number("score"))},
               {"turns", grouped(game.facts.number("turns"))},
               {"opening", opening},
               {"step", "key"},
               {"speeds", replay_speed_views()},
               {"milestones", replay_milestone_views(sql::story_of(call.database, game))}});
}

// A browser hides why a handshake failed, so the page asks here.
Response replay_vacancy(const Call& call) {
  call.request.query.allow_only({});
  named_revealed_game(call);
  call.admit_replay();
  return {.content_type = "text/plain; charset=utf-8",
          .body = "There is room for this replay.\n",
          .headers = {{"Cache-Control", "no-store"}}};
}

Response replay_socket(const Call& call) {
  call.request.query.allow_only({"turn", "event", "step"});
  const Moment start = Moment::in(call.request.query);
  const sql::GameSummary summary = named_revealed_game(call);
  // Before the log is loaded, so that the limit bounds that work too.
  daemon::Gate::Ticket ticket = call.admit_replay();
  daemon::GameSoFar game =
      daemon::revealed_game(call.database, call.site.premises.archive, summary.id);
  daemon::Timeline timeline(game.encoded_log);
  auto replay = std::make_shared<LoadedReplay>(
      LoadedReplay{std::move(game), std::move(timeline), start, std::move(ticket)});
  return {.open = [&site = call.site, workers = call.workers(), replay](Socket& socket) {
    return std::make_unique<ReplaySession>(workers, site.premises.archive.sandbox(), socket,
                                           std::move(*replay));
  }};
}

}  // namespace

Routes replay_routes() {
  return {
      {.pattern = "/games/*/replay", .answer = replay_player_page},
      {.pattern = "/games/*/replay/vacancy", .answer = replay_vacancy},
      // A long log takes long to load, and must not hold up pages.
      {.pattern = "/socket/games/*/replay",
       .answer = replay_socket,
       .lane = Lane::downloads,
       .is_socket = true},
  };
}

}  // namespace gloam::web
