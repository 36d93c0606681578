#pragma once

#include "daemon/commands/game_tables.hpp"
#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// A list of games, from which an ended one can be opened.
class ListPage : public Page {
 public:
  enum class Subject { scores, live_games, recent_games, own_games };

  ListPage(Visit& visit, Subject subject) : Page(visit), subject_(subject) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) const override;

 private:
  Subject subject_;
  sql::GameList games_;
  int selected_ = 0;
};

}  // namespace gloam::daemon
