#include "daemon/lobby/lobby.hpp"

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/password_login.hpp"
#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/account/account_pages.hpp"
#include "daemon/lobby/pages/viewing/watch_page.hpp"
#include "sql/store/games/options.hpp"

namespace gloam::daemon {

Lobby::Lobby(const Parts& parts, Terminal& terminal, Caller caller, DirectRequest direct_request)
    : parts_(parts),
      terminal_(terminal),
      caller_(std::move(caller)),
      direct_request_(std::move(direct_request)),
      idle_timer_(parts.workers.loop()),
      wait_timer_(parts.workers.loop()),
      loop_share_(parts.limiter.loop_share(caller_.peer)),
      share_timer_(parts.workers.loop()) {
  parts_.pages.roster.add(*this);
  terminal_.hand_to(*this);
  terminal_.set_spoken(direct_request_.is_spoken || caller_.page.has("spoken"));
  has_chosen_speech_ = direct_request_.is_spoken;
  check_idleness();
  parts_.workers.loop().post(lifetime_.guard([this] { identify(); }));
}

Lobby::~Lobby() {
  parts_.pages.roster.remove(*this);
  keep_place_in_line();
}

// A connection can outlast a ban and open another channel, so the account is looked at afresh.
void Lobby::identify() {
  if (terminal_.kind().is_page) {
    identify_page();
    return;
  }
  const std::string login = caller_.account ? "" : std::exchange(caller_.automatic_login, "");
  if (!caller_.account && login.empty()) {
    begin();
    return;
  }
  try {
    if (!login.empty()) {
      parts_.limiter.count_login(caller_.peer);
    }
  } catch (const Refusal& refusal) {
    fail_request({refusal.what(), true});
    return;
  }
  const std::size_t colon = login.find(':');
  const PasswordTry attempt{caller_.peer, "automatic", login.substr(0, colon),
                            login.substr(colon + 1)};
  const Workers asking = login.empty() ? workers() : workers().on_behalf_of(attempt.requester());
  asking.during(lifetime_).run(
      login.empty() ? Lane::logins : Lane::passwords,
      [attempt, &limiter = parts_.limiter, known = caller_.account](sql::Connection& database) {
        const auto account =
            known ? in_good_standing(database, *known) : try_password(database, limiter, attempt);
        return std::tuple(account,
                          account ? sql::shuns_of(database, *account) : std::vector<sql::Shun>(),
                          account && sql::wants_speech(database, *account));
      },
      lifetime_.guard([this, is_in_clear = !login.empty() && !caller_.is_encrypted](auto found) {
        bool wants_speech = false;
        std::tie(caller_.account, shuns_, wants_speech) = std::move(found);
        terminal_.set_spoken(is_spoken() || wants_speech);
        say(!caller_.account ? "The name and password of your automatic login do not match."
            : is_in_clear ? "Your password came over telnet, where anyone on the way can read it."
                          : "");
        begin();
      }),
      lifetime_.guard([this](const Failure& failure) { fail_request(failure); }));
  proceed();
}

void Lobby::begin() {
  if (phase_ == Phase::gone) {
    return;
  }
  phase_ = Phase::browsing;
  load_options();
  if (direct_request_.play && !caller_.account) {
    fail_request({"the name and password of your automatic login do not match", true});
  } else if (direct_request_.play) {
    play(*direct_request_.play);
  } else if (!direct_request_.watch) {
    open<FrontPage>(parts_.pages);
    if (caller_.account && !caller_.proved_key.empty()) {
      open(key_offer(*this));
    }
    return_to_place();
  } else {
    open<WatchPage>(parts_.pages.viewing, WatchPage::Target{.player = *direct_request_.watch});
  }
  proceed();
}

void Lobby::set_account(const sql::Account& account) {
  const bool is_login = !std::exchange(caller_.account, account);
  load_options();
  if (!is_login) {
    return;
  }
  remember_page();
  if (has_chosen_speech_) {
    save_speech();
    return;
  }
  workers().during(lifetime_).run(
      Lane::lists,
      [account](sql::Connection& database) { return sql::wants_speech(database, account); },
      lifetime_.guard([this](bool wants_speech) {
        if (wants_speech && !is_playing()) {
          terminal_.set_spoken(true);
          proceed();
        }
      }),
      [](const Failure&) {});
}

void Lobby::set_spoken(bool is_spoken) {
  terminal_.set_spoken(is_spoken);
  has_chosen_speech_ = true;
  if (caller_.account) {
    save_speech();
  }
}

void Lobby::save_speech() {
  workers().run(
      Lane::lists,
      [account = *caller_.account, wants = is_spoken()](sql::Connection& database) {
        sql::set_wants_speech(database, account, wants);
        return true;
      },
      [](bool) {}, [](const Failure&) {});
}

// Nothing waits for the options. Until they come, screens are drawn as the client asked.
void Lobby::load_options() {
  if (!caller_.account) {
    return;
  }
  workers().during(lifetime_).run(
      Lane::lists,
      [account = *caller_.account](sql::Connection& database) {
        return sql::options_of(database, account);
      },
      lifetime_.guard([this](const protocol::Fields& options) {
        terminal_.follow_options(options);
        proceed();
      }),
      [](const Failure&) {});
}

void Lobby::fail_request(const Failure& failure) {
  if (pages_.empty()) {
    disconnect(failure.is_refusal ? 1 : 2, "gloam: " + failure.message);
  } else if (phase_ != Phase::gone) {
    phase_ = Phase::browsing;
    say(as_sentence(failure.message));
    refresh();
    proceed();
  }
}

void Lobby::open(std::unique_ptr<Page> page) {
  pages_.push_back(std::move(page));
  refresh();
}

void Lobby::go_back() {
  drop_pages_above(pages_.size() - 1);
  if (overlay_) {
    phase_ = Phase::playing;
    overlay_->game().take_terminal_back();
  } else if (!pages_.empty()) {
    refresh();
  } else if (!message_.empty()) {
    disconnect(1, message_);
  } else {
    quit();
  }
}

void Lobby::go_back_to(const Page& page) {
  const auto found = std::ranges::find(pages_, &page, &std::unique_ptr<Page>::get);
  if (found != pages_.end()) {
    drop_pages_above(found - pages_.begin() + 1);
    refresh();
  }
}

void Lobby::refresh() {
  try {
    pages_.back()->on_shown();
  } catch (const Refusal& refusal) {
    say(as_sentence(refusal.what()));
  }
}

void Lobby::drop_pages_above(std::size_t count) {
  for (; pages_.size() > count; pages_.pop_back()) {
    dropped_pages_.push_back(std::move(pages_.back()));
  }
  loop().post(lifetime_.guard([this] { dropped_pages_.clear(); }));
}

void Lobby::on_resize(protocol::Size /*size*/) {
  for (const auto& page : pages_) {
    page->on_resize();
  }
  proceed();
}

bool Lobby::is_waiting() const {
  return phase_ == Phase::waiting ||
         (phase_ == Phase::browsing && !pages_.empty() && pages_.back()->is_busy());
}

void Lobby::proceed() {
  while (phase_ == Phase::browsing && !pages_.empty() && !is_waiting() && !must_yield_loop()) {
    const LoopShare::Charge charge(*loop_share_);
    if (const auto input = terminal_.next_input()) {
      take_input(*input);
    } else if (terminal_.has_input_ended()) {
      quit();
    } else {
      draw();
      break;
    }
  }
  if (is_waiting()) {
    show_long_wait();
  } else if (std::exchange(is_timing_wait_, false)) {
    wait_timer_.cancel();
  }
}

bool Lobby::must_yield_loop() {
  if (const auto wait = loop_share_->wait(); wait.count() > 0 && !is_awaiting_share_) {
    is_awaiting_share_ = true;
    share_timer_.start(wait, [this] {
      is_awaiting_share_ = false;
      proceed();
    });
  }
  return is_awaiting_share_;
}

void Lobby::take_input(const Input& input) {
  const std::optional<protocol::Key> key = plain_key(input);
  const bool is_for_page = pages_.back()->takes_every_key();
  const bool means_repaint = key == protocol::control('r') || key == protocol::control('l');
  if (means_repaint) {
    terminal_.forget_screen();
  }
  if (key == protocol::control('c') && !is_for_page) {
    quit();
  } else if (const auto click = is_for_page ? std::nullopt : clicked_place(input);
             click || is_for_page || (key && !means_repaint)) {
    message_.clear();
    try {
      click ? take_click(*click) : pages_.back()->on_input(input);
    } catch (const Refusal& refusal) {
      say(as_sentence(refusal.what()));
    }
  }
}

void Lobby::take_click(protocol::Position place) {
  if (place.row != size().rows - 1) {
    pages_.back()->on_click(place);
    return;
  }
  const std::vector<style::KeyHint> hints = style::hints_in(hints_row_);
  const auto after = std::ranges::upper_bound(hints, place.column, {}, &style::KeyHint::column);
  if (after != hints.begin()) {
    pages_.back()->on_key(std::prev(after)->key);
  }
}

void Lobby::show_long_wait() {
  if (std::exchange(is_timing_wait_, true)) {
    return;
  }
  wait_timer_.start(std::chrono::seconds(1), [this] {
    is_timing_wait_ = false;
    if (is_waiting() && terminal_.has_interrupt_waiting()) {
      quit();
    } else if (is_waiting()) {
      const std::string kept = std::exchange(
          message_,
          (pages_.empty() ? "Waiting for the database." : pages_.back()->waiting_words()) +
              " Ctrl-C leaves.");
      draw();
      message_ = kept;
      show_long_wait();
    }
  });
}

void Lobby::draw() {
  protocol::Screen screen(size());
  if (!pages_.empty()) {
    pages_.back()->draw(screen);
  }
  style::draw_message(screen, message_);
  if (terminal_.kind().is_page) {
    hints_row_ = screen.row_text(screen.size().rows - 1);
    note_hints();
  }
  terminal_.show(std::move(screen),
                 pages_.empty() ? MouseTracking::none : pages_.back()->mouse_tracking());
}

void Lobby::tell(const std::string& message) {
  if (phase_ == Phase::playing) {
    overlay_->tell(message);
  } else {
    say(message);
    proceed();
  }
}

void Lobby::dismiss(const std::string& reason) {
  dismissal_ = as_sentence(reason);
  if (overlay_) {
    overlay_->game().leave(GameExit::left);
  } else {
    disconnect(1, dismissal_ + (is_in_guest_game() ? " Your game will be told to save." : ""));
  }
}

void Lobby::dismiss_after_game(const std::string& reason) {
  dismissal_ = as_sentence(reason);
  if (!is_playing()) {
    disconnect(1, dismissal_ + " All games are saved.");
  }
}

void Lobby::cut_off() { disconnect(1, dismissal_ + " Your game is saved."); }

bool Lobby::is_in_guest_game() const {
  return phase_ != Phase::gone && std::ranges::any_of(pages_, &Page::is_guest_game);
}

bool Lobby::is_watching() const {
  return phase_ == Phase::browsing && !pages_.empty() && pages_.back()->is_moving();
}

void Lobby::check_idleness() {
  const std::chrono::seconds limit(parts_.limiter.limits().idle_seconds);
  const bool may_idle =
      phase_ == Phase::browsing && !pages_.empty() && pages_.back()->is_idle_allowed();
  const auto left = may_idle ? limit : terminal_.last_key_time() + limit - Allowance::Clock::now();
  if (left.count() > 0) {
    idle_timer_.start(std::chrono::ceil<std::chrono::milliseconds>(left),
                      [this] { check_idleness(); });
  } else {
    dismiss("you were idle for " + std::to_string(limit.count()) + " seconds, which is the limit");
  }
}

void Lobby::quit() {
  if (overlay_ || (is_in_guest_game() && !pages_.back()->is_guest_game())) {
    go_back();  // This returns from the chat to the game.
  } else {
    disconnect(0, farewell_);
  }
}

void Lobby::part(int exit_status, const std::string& words) {
  keep_place_in_line();
  if (!dismissal_.empty()) {
    disconnect(1, words + "\r\n" + dismissal_);
  } else if (pages_.size() == 1) {
    disconnect(exit_status, words);
  } else {
    say(words);
    go_back();
  }
}

void Lobby::disconnect(int exit_status, const std::string& farewell) {
  if (std::exchange(phase_, Phase::gone) != Phase::gone) {
    if (!is_server_stopping_) {
      terminal_.note("bye", {{"on", "1"}});
    }
    terminal_.close(exit_status, farewell);
  }
}

}  // namespace gloam::daemon
