#include "web-scoreboard/server/router.hpp"

#include <nlohmann/json.hpp>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/boards/boards.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/http/heartbeat.hpp"

namespace gloam::web {
namespace {

constexpr const char* plain_text_type = "text/plain; charset=utf-8";

Routes all_routes() {
  Routes routes;
  for (const auto part : {page_routes, game_page_routes, download_routes, api_routes, feed_routes,
                          play_routes, watch_routes, replay_routes, tournament_routes,
                          ledger_routes, guest_routes, preview_routes}) {
    const Routes more = part();
    routes.insert(routes.end(), more.begin(), more.end());
  }
  return routes;
}

/// What stands for each star, if the path fits. A star is one whole segment.
std::optional<Router::Subjects> match_pattern(std::string_view pattern, std::string_view path) {
  Router::Subjects subjects;
  for (std::string& subject : subjects) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos || !path.starts_with(pattern.substr(0, star))) {
      break;
    }
    subject = path.substr(star, path.find('/', star) - star);
    if (subject.empty()) {
      return std::nullopt;
    }
    pattern.remove_prefix(star + 1);
    path.remove_prefix(star + subject.size());
  }
  return pattern == path ? std::optional(subjects) : std::nullopt;
}

// Other sites add parameters of their own to the links that people share.
Request for_route(const Route& route, Request request) {
  if (route.is_socket) {
    request.query = request.query.with("beat", "");
  } else if (!request.path.starts_with("/api/")) {
    request.query.tolerate_strangers();
  }
  return request;
}

daemon::Workers workers_for(const Site& site, const Request& request) {
  return site.workers.on_behalf_of({.peer = request.peer, .gone = request.gone});
}

HttpError error_in_flight() {
  try {
    throw;
  } catch (const HttpError& error) {
    return error;
  } catch (const daemon::LimitReached& refusal) {
    return {429, refusal.what()};
  } catch (const daemon::Refusal& refusal) {
    return {403, refusal.what()};
  } catch (const sql::DatabaseError& error) {
    daemon::log_warning(std::string("a web request failed: ") + error.what());
    return {503, "the database did not answer; try again in a moment"};
  } catch (const std::exception&) {
    return {500, daemon::failure_from(std::current_exception()).message};
  }
}

}  // namespace

Router::Router(const Site& site, const Provenance& provenance)
    : site_(site), provenance_(provenance), routes_(all_routes()) {}

void Router::admit(Request& request) {
  provenance_.establish(request);
  try {
    site_.limiter.count_request(request.peer, site_.settings->web_requests_per_minute);
  } catch (const daemon::Refusal& refusal) {
    throw HttpError(429, refusal.what());
  }
}

void Router::answer(Request& request, std::function<void(Response)> reply) {
  if (auto asset = assets_.find(request)) {
    reply(std::move(*asset));
    return;
  }
  if (request.path.size() > 1 && request.path.ends_with('/')) {
    request.path.pop_back();
  }
  for (const Route& route : routes_) {
    if (const auto subjects = match_pattern(route.pattern, request.path)) {
      dispatch(route, *subjects, request, reply);
      return;
    }
  }
  throw HttpError(404, "there is nothing at " + daemon::in_quotes(request.path));
}

void Router::dispatch(const Route& route, const Subjects& subjects, const Request& request,
                      const std::function<void(Response)>& reply) {
  if (route.is_socket && !request.wants_socket) {
    throw HttpError(426, "this address takes a WebSocket");
  }
  // A HEAD exports nothing. The ticket is held until the download ends, which bounds the memory.
  const bool is_export = route.lane == Lane::exports && !request.is_head;
  daemon::Limiter::Ticket place;
  try {
    place = is_export ? site_.limiter.admit_export(request.peer) : nullptr;
  } catch (const daemon::LimitReached& refusal) {
    reply(explain(request, {429, refusal.what()}));
    return;
  }
  workers_for(site_, request)
      .run(
          request.is_head && route.lane == Lane::exports ? Lane::pages : route.lane,
          [this, route, subjects, request = for_route(route, request),
           beats =
               route.is_socket && !request.query.text("beat").empty()](sql::Connection& database) {
            try {
              Response response = route.answer(
                  {site_, request, database, subjects[0], subjects[1], {subjects[2], subjects[3]}});
              if (beats && response.open) {
                response.open =
                    with_heartbeat(site_.loop, site_.is_serving, std::move(response.open));
              }
              return response;
            } catch (const std::exception&) {
              return explain(request, error_in_flight());
            }
          },
          [reply, place](Response response) {
            if (place) {
              response.held = place;
            }
            reply(std::move(response));
          },
          [this, request, reply](const daemon::Failure& failure) {
            reply(explain(request, {failure.is_busy ? 429 : 500, failure.message}));
          });
}

Response Router::explain(const Request& request, const HttpError& error) {
  Response response{.content_type = plain_text_type, .body = std::string(error.what()) + '\n'};
  if (request.path.starts_with("/api/")) {
    response = {.content_type = "application/json",
                .body = nlohmann::json{{"error", error.what()}}.dump() + '\n',
                .headers = {{"Access-Control-Allow-Origin", "*"}}};
  } else if (request.header("accept").find("text/html") != std::string::npos) {
    response = error_page(site_, request, error);
  }
  response.status = error.status();
  if (error.status() == 405) {
    response.headers.emplace_back("Allow", "GET, HEAD");
  } else if (error.status() == 426) {
    response.headers.emplace_back("Upgrade", "websocket");
  } else if (error.status() == 429 || error.status() == 503) {
    response.headers.emplace_back("Retry-After", "5");
  }
  return response;
}

void Router::fetch_piece(const Request& request, const Stream& stream, std::int64_t offset,
                         OnPiece done) {
  workers_for(site_, request)
      .run(
          Lane::pages,
          [piece = stream.piece, offset](sql::Connection& database) {
            return piece(database, offset);
          },
          done, [done](const daemon::Failure&) { done(std::nullopt); });
}

}  // namespace gloam::web
