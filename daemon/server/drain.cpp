#include "daemon/server/drain.hpp"

#include <fmt/core.h>
#include <systemd/sd-daemon.h>

#include <algorithm>
#include <csignal>

#include "daemon/base/system/logging.hpp"
#include "daemon/lobby/lobby.hpp"

namespace gloam::daemon {
namespace {

constexpr const char* stopping_clause = "the server is stopping";
constexpr std::chrono::milliseconds drain_poll_period{50};

}  // namespace

Drain::Drain(Loop& loop, Dispatcher& dispatcher, RunningGames& games, RunningGuests& guests,
             Metrics& metrics, std::chrono::seconds patience, Servers servers)
    : loop_(loop),
      dispatcher_(dispatcher),
      games_(games),
      guests_(guests),
      metrics_(metrics),
      patience_(patience),
      servers_(std::move(servers)),
      timer_(loop) {
  const auto hurry = [this] {
    is_hurried_ = true;
    dismiss_everybody();
  };
  loop_.on_signals({SIGINT}, hurry);
  loop_.on_signals({SIGTERM}, [this, hurry] {
    phase_ == Phase::serving&& patience_.count() > 0 ? begin() : hurry();
  });
}

void Drain::stop_admitting() {
  // systemd's stop time-out does not know of node.drain_seconds, so it is extended.
  const std::chrono::microseconds most_time = patience_ + std::chrono::minutes(2);
  sd_notify(0, fmt::format("STOPPING=1\nEXTEND_TIMEOUT_USEC={}", most_time.count()).c_str());
  servers_.stop_listening();
  dispatcher_.close(stopping_clause);
  std::ranges::for_each(dispatcher_.lobbies(), &Lobby::note_server_is_stopping);
  games_.stop_clocks();
  guests_.close();
}

void Drain::begin() {
  phase_ = Phase::waiting;
  metrics_.is_draining = true;
  log_event(LogLevel::info, "draining",
            {{"players", dispatcher_.player_count()}, {"seconds", patience_.count()}});
  stop_admitting();
  for (Lobby* const lobby : dispatcher_.lobbies()) {
    lobby->dismiss_after_game(stopping_clause);
  }
  next_reminder_ = std::chrono::steady_clock::now();
  deadline_ = next_reminder_ + patience_;
  await_departures();
}

void Drain::await_departures() {
  const auto now = std::chrono::steady_clock::now();
  const std::int64_t under_way = dispatcher_.player_count() + dispatcher_.report_count() +
                                 metrics_.web_answers_under_way.value();
  has_seen_download_ = has_seen_download_ || dispatcher_.report_count() > 0;
  if (under_way == 0 || now >= deadline_) {
    dismiss_everybody();
    return;
  }
  timer_.start(drain_poll_period, [this] { await_departures(); });
  if (now < next_reminder_) {
    return;
  }
  next_reminder_ += std::chrono::seconds(10);
  const std::string warning =
      fmt::format("The server stops within {} s. ",
                  std::chrono::ceil<std::chrono::seconds>(deadline_ - now).count());
  for (Lobby* const lobby : dispatcher_.lobbies()) {
    if (lobby->is_playing()) {
      lobby->tell(warning + (lobby->is_in_guest_game()
                                 ? "Save your game, or it will be hung up on."
                                 : "Your game is saved, so you can leave now: Ctrl-C."));
    }
  }
}

void Drain::dismiss_everybody() {
  const Phase before = std::exchange(phase_, Phase::leaving);
  if (before == Phase::leaving) {
    return;
  }
  log_event(LogLevel::info, "stopping", {{"players", dispatcher_.player_count()}});
  if (before == Phase::serving) {
    stop_admitting();
  }
  for (Lobby* const lobby : dispatcher_.lobbies()) {
    lobby->dismiss(stopping_clause);
  }
  guests_.hang_up_all(stopping_clause);
  await_guests(std::chrono::steady_clock::now() +
               std::chrono::seconds(guests_.catalogue().settings().guests_save_seconds + 5));
}

// A folder that is not stored by the deadline stays on the disk for the next start.
void Drain::await_guests(std::chrono::steady_clock::time_point deadline) {
  if (guests_.count() > 0 && std::chrono::steady_clock::now() < deadline) {
    timer_.start(drain_poll_period, [this, deadline] { await_guests(deadline); });
  } else {
    await_release(metrics_.games_held.value(), 0);
  }
}

// Every key is already stored. The wait goes on while games are being released, but not for an
// unreachable database, since a dead node's games are free in any case.
void Drain::await_release(std::int64_t held_before, int idle_looks) {
  constexpr int most_idle_looks = std::chrono::seconds(3) / drain_poll_period;
  const std::int64_t held = metrics_.games_held.value();
  if (held > 0 && idle_looks < most_idle_looks) {
    timer_.start(drain_poll_period, [this, held, looks = held < held_before ? 0 : idle_looks + 1] {
      await_release(held, looks);
    });
    return;
  }
  if (held > 0) {
    log_event(LogLevel::warning, "games_not_released", {{"games", held}});
  }
  for (Lobby* const lobby : dispatcher_.lobbies()) {
    lobby->cut_off();
  }
  // The end of a download may still be on its way, and a client's answer to a closed socket would
  // reset the connection and lose it.
  await_disconnections(std::chrono::seconds(has_seen_download_ ? 20 : 2) / drain_poll_period);
}

// A client disconnects when it reads its farewell. One that does not is only waited for briefly.
void Drain::await_disconnections(std::int64_t looks_left) {
  const bool is_anybody_in = servers_.has_connections() || !dispatcher_.lobbies().empty() ||
                             metrics_.browser_watchers.value() > 0;
  if (is_anybody_in && !is_hurried_ && looks_left > 0) {
    timer_.start(drain_poll_period, [this, looks_left] { await_disconnections(looks_left - 1); });
  } else {
    timer_.start(std::chrono::milliseconds(100), [this] { loop_.stop(); });
  }
}

}  // namespace gloam::daemon
