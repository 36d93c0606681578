#pragma once

#include "daemon/base/system/reloadable.hpp"
#include "daemon/guests/hosting/running_guests.hpp"
#include "daemon/lobby/frame/lobby_talk.hpp"
#include "daemon/lobby/frame/roster.hpp"
#include "daemon/lobby/frame/welcome.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"

namespace gloam::daemon {

/// The main menu for a visitor or an account, with the news and recent activity beside it.
class FrontPage : public MenuPage {
 public:
  /// Every other page is opened from here, and is handed its share of these.
  struct Parts {
    ViewingParts viewing;
    RunningGuests& guests;
    Roster& roster;
    const LobbyTalk& talk;
    const Reloadable<Welcome>& welcome;
    std::string visitor_login;
  };

  FrontPage(Session& session, const Parts& parts) : MenuPage(session, ""), parts_(parts) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void on_click(protocol::Position place) override;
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
    std::optional<sql::GameSummary> featured;
  };

  std::vector<Choice> choices() override;
  void add_first_games(std::vector<Choice>& menu) const;
  void add_games(std::vector<Choice>& menu) const;
  void open_headline();
  void draw_activity(protocol::Screen& screen, int row) const;
  std::string news() const;

  const Parts& parts_;
  Facts facts_;
};

}  // namespace gloam::daemon
