#pragma once

#include <vector>

#include "daemon/accounts/browser_tokens.hpp"
#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/frame/waiting_line.hpp"
#include "daemon/lobby/pages/front_page.hpp"
#include "daemon/lobby/player_overlay.hpp"
#include "daemon/play/running_games.hpp"
#include "daemon/terminal/terminal.hpp"

namespace gloam::daemon {

/// The one game that a remote command asked to play or watch. The session ends with it. If neither
/// is set, the user gets the whole lobby.
struct DirectRequest {
  std::optional<PlayRequest> play;
  std::optional<std::string> watch;
  bool is_spoken = false;
};

/// One terminal's session: a stack of pages, and the games that are started from them.
class Lobby : public LinkUser, public Session, public Roster::Member {
 public:
  struct Parts {
    /// These work for the server itself.
    Workers workers;
    RunningGames& games;
    WaitingLine& line;
    Limiter& limiter;
    FrontPage::Parts pages;
  };

  Lobby(const Parts& parts, Terminal& terminal, Caller caller, DirectRequest direct_request);
  Lobby(const Lobby&) = delete;
  Lobby& operator=(const Lobby&) = delete;
  ~Lobby() override;

  void on_input() override { proceed(); }
  void on_resize(protocol::Size size) override;

  Workers workers() const override { return parts_.workers.on_behalf_of(caller_.requester()); }
  Loop& loop() const override { return parts_.workers.loop(); }
  const Caller& caller() const override { return caller_; }
  protocol::Size size() const override { return terminal_.kind().size; }
  LoopShare& loop_share() const override { return *loop_share_; }
  std::vector<sql::Shun>& shuns() override { return shuns_; }
  using Session::open;
  void open(std::unique_ptr<Page> page) override;
  void go_back() override;
  void go_back_to(const Page& page) override;
  void refresh() override;
  void set_account(const sql::Account& account) override;
  bool is_spoken() const override { return terminal_.kind().is_spoken; }
  void set_spoken(bool is_spoken) override;
  void play(const PlayRequest& request) override;
  void quit() override;
  void part(int exit_status, const std::string& words) override;
  bool is_direct_request() const override { return direct_request_.play || direct_request_.watch; }
  void say(const std::string& message) override { message_ = message; }
  void proceed() override;

  void tell(const std::string& message) override;
  void dismiss(const std::string& reason) override;
  /// This is like `dismiss`, but a player may go on until they leave their game.
  void dismiss_after_game(const std::string& reason);
  /// Lets a browser dial again by itself when this session ends.
  void note_server_is_stopping() { is_server_stopping_ = true; }

  /// Disconnects a dismissed player even though their game could not be released.
  void cut_off();

  bool is_playing() const { return overlay_ || is_in_guest_game(); }
  bool is_in_guest_game() const;
  /// Whether a live game or a replay is moving on the screen.
  bool is_watching() const;

 private:
  enum class Phase { browsing, waiting, playing, gone };

  void identify();
  void begin();

  // These deal with the site's page.
  void identify_page();
  void take_choice_of_speech();
  void remember_page();
  void note_browser(const RememberedBrowser& browser);
  void return_to_place();
  void note_place(const std::string& slot, const std::string& keys);
  void note_hints();

  void take_click(protocol::Position place);
  void save_speech();
  void load_options();
  void fail_request(const Failure& failure);
  void keep_place_in_line();
  void start_game(const PlayRequest& request);
  void start_guest_game(const GuestEntry& entry);
  void open_in_engine(PlayRequest request);
  void alert_followers();
  void on_game_opened(const std::shared_ptr<LiveGame>& game);
  void on_game_exit(GameExit exit);

  bool is_waiting() const;
  /// Returns true if the address has used its share of the loop. `proceed` is then called later.
  bool must_yield_loop();
  void take_input(const Input& input);
  void show_long_wait();
  void draw();
  void drop_pages_above(std::size_t count);
  void check_idleness();
  void disconnect(int exit_status, const std::string& farewell);

  const Parts& parts_;
  Terminal& terminal_;
  Caller caller_;
  DirectRequest direct_request_;
  std::vector<sql::Shun> shuns_;
  Phase phase_ = Phase::waiting;
  std::string message_;
  std::string farewell_ = "Farewell.";
  std::string dismissal_;
  Timer idle_timer_;
  Timer wait_timer_;
  bool is_timing_wait_ = false;
  std::shared_ptr<LoopShare> loop_share_;
  Timer share_timer_;
  bool is_awaiting_share_ = false;
  std::optional<PlayerOverlay> overlay_;
  std::vector<std::unique_ptr<Page>> pages_;
  /// A dropped page's code may still be on the stack, so it is destroyed later, from the loop.
  std::vector<std::unique_ptr<Page>> dropped_pages_;
  /// Whether the game that was last asked for had to pass the waiting line.
  bool has_place_in_line_ = false;
  /// The last row of the screen, which names the page's keys.
  std::string hints_row_;
  /// Whether the screen reader was turned on or off in this session.
  bool has_chosen_speech_ = false;
  bool is_server_stopping_ = false;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
