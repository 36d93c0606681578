#pragma once

#include <optional>

#include "daemon/limits/limiter.hpp"
#include "daemon/viewing/replay/replay_cursor.hpp"
#include "web-scoreboard/http/socket.hpp"
#include "web-scoreboard/replay/replay_request.hpp"

namespace gloam::web {

/// How long a replay keeps its viewer without a message from its page.
struct ReplayTimeouts {
  std::chrono::milliseconds paused = std::chrono::minutes(1);
  std::chrono::milliseconds playing = std::chrono::hours(1);
};

/// One page's replay of a game or a recording. It starts paused. After a timeout it closes the
/// socket with the reason "resting", and the page opens another when it is next used.
class ReplaySession : public SocketUser {
 public:
  /// `ticket` counts the source against the limit on viewers.
  ReplaySession(daemon::Loop& loop, Socket& socket, std::unique_ptr<daemon::ReplaySource> source,
                daemon::Limiter::Ticket ticket, ReplayTimeouts timeouts = {});

  /// The source must be a log. Throws Refusal if its engine cannot seek a turn.
  void go_to_turn(std::int64_t turn);

  void on_message(std::string_view bytes, bool is_text) override;
  void on_drained() override;

 private:
  void apply_request(const ReplayRequest& request);
  void on_frame();
  void report();
  void wait_for_requests();
  void end(std::string_view reason);

  Socket& socket_;
  ReplayTimeouts timeouts_;
  daemon::Limiter::Ticket ticket_;
  /// Empty once the socket is closing.
  std::optional<daemon::ReplayCursor> cursor_;
  daemon::Timer ending_;
  std::optional<protocol::Screen> sent_;
  std::int64_t heard_ = 0;
  bool owes_report_ = false;
};

}  // namespace gloam::web
