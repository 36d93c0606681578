#pragma once

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/frame/waiting_line.hpp"

namespace gloam::daemon {

/// Holds a player's place in the waiting line, and shows it.
class WaitingPage : public Page, public WaitingLine::Waiter {
 public:
  WaitingPage(Session& session, WaitingLine& line, Task start_game);
  WaitingPage(const WaitingPage&) = delete;
  WaitingPage& operator=(const WaitingPage&) = delete;
  ~WaitingPage() override { line_.leave(*this); }

  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;
  bool is_idle_allowed() const override { return true; }
  void on_admitted() override { handle_event(start_game_); }

 private:
  WaitingLine& line_;
  Task start_game_;
};

}  // namespace gloam::daemon
