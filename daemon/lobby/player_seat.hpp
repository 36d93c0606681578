#pragma once

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// A player at the stage of their own game. It lays the audience, their chat and the server's
/// messages over the game, and leaves the game when it is destroyed.
class PlayerSeat : public Spectator {
 public:
  PlayerSeat(Visit& visit, std::shared_ptr<LiveGame> game);
  PlayerSeat(const PlayerSeat&) = delete;
  PlayerSeat& operator=(const PlayerSeat&) = delete;
  ~PlayerSeat() override;

  LiveGame& game() const { return *game_; }
  const std::shared_ptr<Stage>& stage() const { return stage_; }

  void tell(const std::string& message);
  void on_stage_changed() override;

 private:
  Visit& visit_;
  std::shared_ptr<LiveGame> game_;
  std::shared_ptr<Stage> stage_;
  std::string message_;
  Timer message_timer_;
  Timer fade_timer_;
};

}  // namespace gloam::daemon
