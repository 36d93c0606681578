#include "daemon/lobby/lobby.hpp"

#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/front_page.hpp"
#include "daemon/lobby/pages/game_page.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {

Lobby::Lobby(const Services& services, Terminal& terminal, std::optional<sql::Account> account,
             const std::optional<PlayRequest>& only_game)
    : services_(services), terminal_(terminal), account_(std::move(account)) {
  terminal_.hand_to(*this);
  services_.loop.post(lifetime_.guard([this, only_game] {
    if (only_game) {
      play(*only_game);
    } else {
      open(std::make_unique<FrontPage>(*this));
      proceed();
    }
  }));
}

Lobby::~Lobby() {
  if (game_) {
    game_->detach();
  }
}

void Lobby::open(std::unique_ptr<Page> page) {
  pages_.push_back(std::move(page));
  pages_.back()->on_shown();
}

void Lobby::go_back() {
  drop_top_page();
  if (pages_.empty()) {
    quit();
  } else {
    pages_.back()->on_shown();
  }
}

// The page is still in its own code, so the loop gets to destroy it.
void Lobby::drop_top_page() {
  services_.loop.post([page = std::shared_ptr(std::move(pages_.back()))] {});
  pages_.pop_back();
}

void Lobby::log_in(const sql::Account& account) {
  account_ = account;
  go_back();
}

void Lobby::play(const PlayRequest& request) {
  doing_ = Doing::opening_game;
  while (pages_.size() > 1) {
    drop_top_page();
  }
  services_.hall.open(
      *account_, request, lifetime_.guard([this](const std::shared_ptr<LiveGame>& game) {
        doing_ = Doing::playing;
        game_ = game;
        game_->attach(terminal_, [this](GameExit exit) { on_game_exit(exit); });
      }),
      lifetime_.guard([this](const Failure& failure) { on_game_refused(failure); }));
}

void Lobby::on_game_refused(const Failure& failure) {
  doing_ = Doing::browsing;
  if (pages_.empty()) {
    hang_up(failure.is_refusal ? 1 : 2, "gloam: " + failure.message);
    return;
  }
  say(as_sentence(failure.message));
  pages_.back()->on_shown();
  proceed();
}

void Lobby::on_game_exit(GameExit exit) {
  const std::int64_t id = std::exchange(game_, nullptr)->id();
  doing_ = Doing::browsing;
  terminal_.hand_to(*this);
  if (exit == GameExit::ended) {
    if (pages_.empty()) {
      farewell_ = "Game " + std::to_string(id) + " is over.";
    }
    open(std::make_unique<GamePage>(*this, id));
  } else if (pages_.empty() || exit == GameExit::server_stopping) {
    hang_up(exit == GameExit::engine_failed ? 2 : 0, describe(exit));
  } else {
    // Keys meant for the game must not start it again, and take it back from the new login.
    while (exit != GameExit::left && terminal_.next_key()) {
    }
    say(describe(exit));
    pages_.back()->on_shown();
  }
  proceed();
}

void Lobby::proceed() {
  const auto is_listening = [this] {
    return doing_ == Doing::browsing && !pages_.empty() && !pages_.back()->is_busy();
  };
  while (is_listening()) {
    const auto key = terminal_.next_key();
    if (key == protocol::control('c') || (!key && terminal_.has_input_ended())) {
      quit();
    } else if (key == protocol::control('r') || key == protocol::control('l')) {
      terminal_.forget_screen();
    } else if (key) {
      message_.clear();
      pages_.back()->on_key(*key);
    } else {
      protocol::Screen screen(size());
      pages_.back()->draw(screen);
      look::draw_message(screen, message_);
      terminal_.show(std::move(screen));
      return;
    }
  }
}

void Lobby::hang_up(int exit_status, const std::string& farewell) {
  doing_ = Doing::gone;
  terminal_.close(exit_status, farewell);
}

}  // namespace gloam::daemon
