#pragma once

#include <vector>

#include "daemon/lobby/page.hpp"
#include "daemon/terminal/terminal.hpp"

namespace gloam::daemon {

/// One terminal's stay: a stack of pages, and the games that are started from them.
class Lobby : public LinkUser, public Visit {
 public:
  /// With `only_game`, it goes straight there, and the stay ends with that game.
  Lobby(const Services& services, Terminal& terminal, std::optional<sql::Account> account,
        const std::optional<PlayRequest>& only_game);
  Lobby(const Lobby&) = delete;
  Lobby& operator=(const Lobby&) = delete;
  ~Lobby() override;

  void on_input() override { proceed(); }
  void on_resize(protocol::Size /*size*/) override { proceed(); }

  const Services& services() const override { return services_; }
  const std::optional<sql::Account>& account() const override { return account_; }
  protocol::Size size() const override { return terminal_.kind().size; }
  void open(std::unique_ptr<Page> page) override;
  void go_back() override;
  void log_in(const sql::Account& account) override;
  void play(const PlayRequest& request) override;
  void quit() override { hang_up(0, farewell_); }
  void say(const std::string& message) override { message_ = message; }
  void proceed() override;

 private:
  enum class Doing { browsing, opening_game, playing, gone };

  void drop_top_page();
  void on_game_refused(const Failure& failure);
  void on_game_exit(GameExit exit);
  void hang_up(int exit_status, const std::string& farewell);

  const Services& services_;
  Terminal& terminal_;
  std::optional<sql::Account> account_;
  Doing doing_ = Doing::browsing;
  std::vector<std::unique_ptr<Page>> pages_;
  std::string message_;
  std::string farewell_ = "Farewell.";
  std::shared_ptr<LiveGame> game_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
