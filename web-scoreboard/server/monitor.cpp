#include "web-scoreboard/server/monitor.hpp"

#include <algorithm>

#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/text.hpp"
#include "web-scoreboard/http/provenance.hpp"

namespace gloam::web {
namespace {

class TrackedSocketUser : public SocketUser {
 public:
  TrackedSocketUser(std::unique_ptr<SocketUser> user, daemon::Task on_gone)
      : user_(std::move(user)), on_gone_(std::move(on_gone)) {}
  TrackedSocketUser(const TrackedSocketUser&) = delete;
  TrackedSocketUser& operator=(const TrackedSocketUser&) = delete;
  ~TrackedSocketUser() override { on_gone_(); }

  void on_message(std::string_view bytes, bool is_text) override {
    user_->on_message(bytes, is_text);
  }
  void on_drained() override { user_->on_drained(); }

 private:
  std::unique_ptr<SocketUser> user_;
  daemon::Task on_gone_;
};

const char* health_words(daemon::Health health) {
  switch (health) {
    case daemon::Health::ok:
      return "ok\n";
    case daemon::Health::draining:
      return "draining\n";
    case daemon::Health::stuck:
      return "the players' loop is stuck\n";
    case daemon::Health::database_unreachable:
      return "the database is away\n";
  }
  return "";
}

// A busy node still answers 200, or strangers could overload every node out of the balancer.
Response health_response(const daemon::NodeState& state) {
  const bool is_ok = state.health == daemon::Health::ok;
  return {.status = is_ok ? 200 : 503,
          .content_type = "text/plain; charset=utf-8",
          .body = is_ok && !state.saturated.empty()
                      ? "saturated: " + daemon::joined(state.saturated, ", ") + '\n'
                      : health_words(state.health)};
}

}  // namespace

Monitor::Monitor(const Site& site, Router& router, NodeReporter& reporter)
    : router_(router),
      reporter_(reporter),
      readers_(daemon::parse_address_list(site.settings->web_metrics_from)) {
  reporter_.on_drain([this] {
    for (Socket* const socket : std::exchange(watchers_, {})) {
      socket->close("The server is stopping. All games are saved.");
    }
  });
}

void Monitor::answer(Request& request, std::function<void(Response)> reply) {
  router_.admit(request);
  if (request.path == "/healthz" || request.path == "/metrics") {
    const bool wants_metrics = request.path == "/metrics";
    if (wants_metrics) {
      check_may_read_metrics(request);
    }
    reporter_.ask(wants_metrics, [this, wants_metrics,
                                  reply = std::move(reply)](const daemon::NodeState& state) {
      Response response = wants_metrics
                              ? Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                                         .body = state.metrics}
                              : health_response(state);
      response.headers.emplace_back("Cache-Control", "no-store");
      reporter_.count_answer(response.status);
      reply(std::move(response));
    });
    return;
  }
  // Assets are served during a drain, because the error page needs its styles.
  if (!request.path.starts_with("/assets/")) {
    refuse_if_draining();
  }
  const bool is_terminal = request.path == "/socket/play";
  router_.answer(request, [this, reply = std::move(reply), is_terminal,
                           under_way = reporter_.hold_answer()](Response response) {
    if (response.open) {
      response.open = keeping_track(std::move(response.open), is_terminal);
    } else {
      reporter_.count_answer(response.status);
      using Held = std::shared_ptr<void>;
      response.held = std::make_shared<std::pair<Held, Held>>(response.held, under_way);
    }
    reply(std::move(response));
  });
}

Response Monitor::explain(const Request& request, const HttpError& error) {
  reporter_.count_answer(error.status());
  return router_.explain(request, error);
}

void Monitor::check_may_read_metrics(const Request& request) const {
  const daemon::Peer& peer = request.peer;
  if (readers_.empty() ? !peer.is_loopback() : !daemon::is_listed(readers_, peer)) {
    throw HttpError(403, "your address is not among those of web.metrics_from");
  }
  if (peer.is_loopback() && !is_from_this_machine(request)) {
    throw HttpError(
        403,
        "this request seems to have come through a proxy: ask localhost directly, with HTTP/1.1");
  }
}

Opener Monitor::keeping_track(Opener open, bool is_terminal) {
  return
      [this, open = std::move(open), is_terminal](Socket& socket) -> std::unique_ptr<SocketUser> {
        refuse_if_draining();
        std::unique_ptr<SocketUser> user = open(socket);
        reporter_.count_answer(101);
        if (is_terminal) {
          return user;
        }
        watchers_.insert(&socket);
        return std::make_unique<TrackedSocketUser>(
            std::move(user),
            [this, &socket, counted = reporter_.hold_watcher()] { watchers_.erase(&socket); });
      };
}

void Monitor::refuse_if_draining() const {
  if (reporter_.is_draining()) {
    throw HttpError(503, "the server is stopping, and all games are saved; try again in a moment");
  }
}

}  // namespace gloam::web
