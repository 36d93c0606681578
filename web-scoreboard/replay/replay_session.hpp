#pragma once

#include <chrono>
#include <optional>

#include "daemon/limits/gate.hpp"
#include "daemon/playback/transport.hpp"
#include "web-scoreboard/http/socket.hpp"
#include "web-scoreboard/replay/moment.hpp"
#include "web-scoreboard/replay/replay_order.hpp"

namespace gloam::web {

/// All that a replay needs and that takes time to make, so a worker does.
struct LoadedReplay {
  daemon::GameSoFar game;
  daemon::Timeline timeline;
  Moment start;
  /// For its engine.
  daemon::Gate::Ticket ticket;
};

/// How long a replay keeps its engine without a word from its page.
struct ReplayPatience {
  std::chrono::milliseconds paused = std::chrono::minutes(1);
  std::chrono::milliseconds playing = std::chrono::hours(1);
};

/// One page's replay. It starts paused. When its patience runs out it closes the socket with the
/// reason "resting", and the page, which knows its place, opens another when it is touched.
class ReplaySession : public SocketUser {
 public:
  ReplaySession(const daemon::Workers& workers, const daemon::Sandbox& sandbox, Socket& socket,
                LoadedReplay replay, ReplayPatience patience = {});

  void on_message(std::string_view bytes, bool is_text) override;
  void on_drained() override;

 private:
  void obey(const ReplayOrder& order);
  void go_to_turn(std::int64_t turn);
  void on_frame();
  void report();
  void wait_for_orders();
  void end(std::string_view reason);

  Socket& socket_;
  ReplayPatience patience_;
  daemon::Gate::Ticket ticket_;
  /// Empty once the socket is closing.
  std::optional<daemon::Transport> transport_;
  daemon::Timer ending_;
  std::optional<protocol::Screen> sent_;
  std::int64_t heard_ = 0;
  bool owes_report_ = false;
};

}  // namespace gloam::web
