#pragma once

#include "daemon/lobby/commands/game_tables.hpp"
#include "daemon/lobby/frame/page.hpp"
#include "sql/store/boards/boards.hpp"

namespace gloam::daemon {

/// A leaderboard, the latest games or a player's record. Each game on it can be opened.
class ListPage : public Page {
 public:
  enum class Subject { scores, recent_games, player };

  ListPage(Session& session, Subject subject, std::string player = "")
      : Page(session), subject_(subject), player_(std::move(player)) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  struct Contents {
    std::string title;
    sql::GameList games;
  };

  bool change_board(protocol::Key key);
  void open_selected(protocol::Key key);

  Subject subject_;
  std::string player_;
  sql::Board board_;
  Contents contents_;
  int selected_ = 0;
};

/// Asks for a name, and opens that player's record.
std::unique_ptr<Page> player_form(Session& session);

}  // namespace gloam::daemon
