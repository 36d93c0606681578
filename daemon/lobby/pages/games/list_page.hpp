#pragma once

#include "daemon/lobby/commands/game_tables.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/lobby/widgets/table_page.hpp"
#include "sql/store/boards/boards.hpp"

namespace gloam::daemon {

/// A leaderboard, the latest games or a player's record. Each game on it can be opened.
class ListPage : public TablePage {
 public:
  enum class Subject { scores, recent_games, player };

  ListPage(Session& session, const ViewingParts& viewing, Subject subject, std::string player = "")
      : TablePage(session), viewing_(viewing), subject_(subject), player_(std::move(player)) {}

  ListPage(Session& session, const ViewingParts& viewing, sql::Board board)
      : TablePage(session),
        viewing_(viewing),
        subject_(Subject::scores),
        board_(std::move(board)) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  int row_count() const override { return static_cast<int>(contents_.games.size()); }
  void on_row_key(protocol::Key key, int row) override;

  struct Contents {
    std::string title;
    sql::GameList games;
    /// The mode of a board.
    std::string mode;
  };

  bool change_board(protocol::Key key);

  const ViewingParts& viewing_;
  Subject subject_;
  std::string player_;
  sql::Board board_;
  Contents contents_;
};

/// Asks for a name, and opens that player's record.
std::unique_ptr<Page> player_form(Session& session, const ViewingParts& viewing);

}  // namespace gloam::daemon
