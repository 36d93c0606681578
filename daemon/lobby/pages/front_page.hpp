#pragma once

#include "daemon/lobby/widgets/menu_page.hpp"

namespace gloam::daemon {

/// The main menu for a visitor or an account, with the news and recent activity beside it.
class FrontPage : public MenuPage {
 public:
  explicit FrontPage(Session& session) : MenuPage(session, "") {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  struct Facts {
    std::optional<sql::Account> account;
    std::vector<sql::Shun> shuns;
    sql::GameList unfinished;
    /// Whether the account has never started a game.
    bool is_newcomer = false;
    sql::GameList latest_endings;
    std::int64_t new_letters = 0;
    std::string announcement;
    std::int64_t running_tournaments = 0;
  };

  std::vector<Choice> choices() override;
  void add_games(std::vector<Choice>& menu) const;
  void draw_activity(protocol::Screen& screen, int row) const;
  std::string news() const;

  Facts facts_;
};

}  // namespace gloam::daemon
