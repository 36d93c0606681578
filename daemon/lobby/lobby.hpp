#pragma once

#include <vector>

#include "daemon/lobby/page.hpp"
#include "daemon/lobby/player_seat.hpp"
#include "daemon/terminal/terminal.hpp"

namespace gloam::daemon {

/// What a remote command came for. The stay ends with it. With neither, it is the whole lobby.
struct Errand {
  std::optional<PlayRequest> play;
  std::optional<std::string> watch;
};

/// One terminal's stay: a stack of pages, and the games that are started from them.
class Lobby : public LinkUser, public Visit, public Roster::Member {
 public:
  Lobby(const Services& services, Terminal& terminal, Caller caller, Errand errand);
  Lobby(const Lobby&) = delete;
  Lobby& operator=(const Lobby&) = delete;
  ~Lobby() override { services_.roster.remove(*this); }

  void on_input() override { proceed(); }
  void on_resize(protocol::Size size) override;

  const Services& services() const override { return services_; }
  const Caller& caller() const override { return caller_; }
  protocol::Size size() const override { return terminal_.kind().size; }
  LoopShare& loop_share() const override { return *loop_share_; }
  std::vector<sql::Shun>& shuns() override { return shuns_; }
  using Visit::open;
  void open(std::unique_ptr<Page> page) override;
  void go_back() override;
  void go_back_to(const Page& page) override;
  void refresh() override;
  void set_account(const sql::Account& account) override;
  void play(const PlayRequest& request) override;
  void quit() override;
  void part(int exit_status, const std::string& words) override;
  bool is_errand() const override { return errand_.play || errand_.watch; }
  void say(const std::string& message) override { message_ = message; }
  void proceed() override;

  void tell(const std::string& message) override;
  void dismiss(const std::string& reason) override;
  /// The same, but a player may first go on until they leave their game.
  void dismiss_after_game(const std::string& reason);
  /// Ends a dismissed player's stay, although their game could not be let go.
  void cut_off();

  bool is_playing() const { return seat_ || is_in_guest_game(); }
  bool is_in_guest_game() const;
  /// A live game or a replay is moving on its screen.
  bool is_watching() const;

 private:
  enum class Doing { browsing, waiting, playing, gone };

  void identify();
  void begin();
  void load_options();
  void turn_back(const Failure& failure);
  void on_game_opened(const std::shared_ptr<LiveGame>& game);
  void on_game_exit(GameExit exit);

  bool is_waiting() const;
  /// If the address has had its share of the loop, it proceeds later.
  bool must_give_way();
  void take_input(const Input& input);
  void bear_with_wait();
  void draw();
  void drop_pages_above(std::size_t count);
  void check_idleness();
  void hang_up(int exit_status, const std::string& farewell);

  const Services& services_;
  Terminal& terminal_;
  Caller caller_;
  Errand errand_;
  std::vector<sql::Shun> shuns_;
  Doing doing_ = Doing::waiting;
  std::string message_;
  std::string farewell_ = "Farewell.";
  std::string dismissal_;
  Timer idle_timer_;
  Timer wait_timer_;
  bool is_timing_wait_ = false;
  std::shared_ptr<LoopShare> loop_share_;
  Timer share_timer_;
  bool is_awaiting_share_ = false;
  std::optional<PlayerSeat> seat_;
  std::vector<std::unique_ptr<Page>> pages_;
  /// They may still be in their own code, so they are destroyed from the loop.
  std::vector<std::unique_ptr<Page>> dropped_pages_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
