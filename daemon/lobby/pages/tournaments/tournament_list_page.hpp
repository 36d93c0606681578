#pragma once

#include "daemon/lobby/frame/page.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

/// Lists running tournaments, then upcoming ones, then those that closed lately.
class TournamentListPage : public Page {
 public:
  explicit TournamentListPage(Session& session) : Page(session), clock_(session.loop()) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  void tick();

  std::vector<Tournament> tournaments_;
  int selected_ = 0;
  Timer clock_;
};

}  // namespace gloam::daemon
