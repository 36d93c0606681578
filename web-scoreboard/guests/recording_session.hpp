#pragma once

#include "daemon/guests/recordings/projector.hpp"
#include "web-scoreboard/replay/replay_session.hpp"

namespace gloam::web {

struct LoadedRecording {
  daemon::PlayableRecording recording;
  /// Where to start.
  int frame = 0;
  /// A viewer's place.
  daemon::Gate::Ticket ticket;
};

/// One page's playing of a guest game's recording. It talks and rests as a ReplaySession does, and
/// its steps are frames.
class RecordingSession : public SocketUser {
 public:
  RecordingSession(const daemon::Workers& workers, Socket& socket, LoadedRecording loaded,
                   ReplayPatience patience = {});

  void on_message(std::string_view bytes, bool is_text) override;
  void on_drained() override;

 private:
  void obey(const ReplayOrder& order);
  void on_change();
  void report();
  void wait_for_orders();
  void end(std::string_view reason);

  Socket& socket_;
  ReplayPatience patience_;
  daemon::Gate::Ticket ticket_;
  /// Empty once the socket is closing.
  std::optional<daemon::Projector> projector_;
  daemon::Timer ending_;
  std::optional<protocol::Screen> sent_;
  std::int64_t heard_ = 0;
  bool owes_report_ = false;
  /// When the wait for orders began.
  bool was_playing_ = false;
};

}  // namespace gloam::web
