#include <fmt/core.h>

#include "daemon/play/open_game.hpp"
#include "sql/store/games/stories.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/replay/moment.hpp"
#include "web-scoreboard/replay/replay_session.hpp"
#include "web-scoreboard/replay/speeds.hpp"

namespace gloam::web {
namespace {

Response replay_player_page(const Call& call) {
  call.request.query.allow_only({"turn", "event"});
  const Moment start = Moment::in(call.request.query);
  const sql::GameSummary game = named_revealed_game(call);
  const Frame frame{
      .title = fmt::format("Replay of {}'s game {}", game.players(" and "), game.id),
      .description = fmt::format("Watch {}'s game of Gloam key by key{}.", game.players(" and "),
                                 start.turn ? ", from turn " + grouped(*start.turn) : ""),
      .picture = fmt::format("/games/{}/picture.png", game.id),
      .section = "games",
      .styles = {"styles/screen.css", "styles/replay.css", "styles/guests.css"},
      .scripts = {"scripts/replay.js"},
      .is_wide = true};
  const std::string opening = start.turn    ? fmt::format("turn={}", *start.turn)
                              : start.event ? fmt::format("event={}", *start.event)
                                            : "";
  return page(call, frame, "replay/page",
              {{"id", game.id},
               {"player", game.player},
               {"player_path", "/players/" + percent_encoded(game.player)},
               {"companions", companion_views(game)},
               {"mode", game.mode},
               {"people", game.facts.text("people")},
               {"background", game.facts.text("background")},
               {"cause", game.facts.text("cause")},
               {"score", grouped(game.facts.number("score"))},
               {"turns", grouped(game.facts.number("turns"))},
               {"is_guest", game.facts.has("guest")},
               {"opening", opening},
               {"step", "key"},
               {"speeds", replay_speed_views()},
               {"milestones", milestone_views(sql::story_of(call.database, game).milestones)}});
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
  // The ticket is taken before the log is loaded, so that the limit bounds that work too.
  const auto ticket = std::make_shared<daemon::Limiter::Ticket>(call.admit_replay());
  const auto game = std::make_shared<daemon::TimedGame>(
      daemon::revealed_game(call.database, call.site.archive, summary.id));
  return {.open = [&sandbox = call.site.archive.sandbox(), workers = call.workers(), game, start,
                   ticket](Socket& socket) {
    const int step = start.step_on(game->timeline);
    auto source = std::make_unique<daemon::LogSource>(workers.loop(), sandbox, std::move(*game),
                                                      protocol::standard_size, step);
    source->viewer().share_time(workers);
    auto session = std::make_unique<ReplaySession>(workers.loop(), socket, std::move(source),
                                                   std::move(*ticket));
    if (start.turn) {
      session->go_to_turn(*start.turn);
    }
    return session;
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
