#pragma once

#include <memory>
#include <optional>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/limits/loop_share.hpp"
#include "daemon/play/open_game.hpp"
#include "daemon/terminal/caller.hpp"
#include "daemon/terminal/input.hpp"
#include "sql/store/accounts/social.hpp"

namespace gloam::daemon {

class Page;

/// What a page can ask of the lobby that shows it.
class Session {
 public:
  virtual ~Session() = default;

  virtual const Caller& caller() const = 0;
  /// Empty for a visitor. Its flags may be stale, so what depends on them is checked on a worker.
  const std::optional<sql::Account>& account() const { return caller().account; }
  virtual protocol::Size size() const = 0;
  /// These work on the caller's behalf.
  virtual Workers workers() const = 0;
  virtual Loop& loop() const = 0;
  virtual LoopShare& loop_share() const = 0;
  /// The players whose chat is hidden from this user.
  virtual std::vector<sql::Shun>& shuns() = 0;

  virtual void open(std::unique_ptr<Page> page) = 0;
  virtual void go_back() = 0;
  /// Drops the pages above this one. If it has been dropped itself, nothing happens.
  virtual void go_back_to(const Page& page) = 0;
  /// Makes the top page reload its contents.
  virtual void refresh() = 0;
  virtual void set_account(const sql::Account& account) = 0;
  /// Whether the user gets lines of text in place of a grid. Setting it keeps the choice for their
  /// account.
  virtual bool is_spoken() const = 0;
  virtual void set_spoken(bool is_spoken) = 0;
  virtual void play(const PlayRequest& request) = 0;
  virtual void quit() = 0;
  /// Goes back and shows the words. If no page is left, it ends the session with them.
  virtual void part(int exit_status, const std::string& words) = 0;
  /// Whether the session came only to play or watch one game. It then ends with its first page.
  virtual bool is_direct_request() const = 0;

  /// The message is shown until the next key.
  virtual void say(const std::string& message) = 0;
  /// Takes the keys that are waiting, and draws.
  virtual void proceed() = 0;

  template <typename Kind, typename... Arguments>
  void open(Arguments&&... arguments) {
    open(std::make_unique<Kind>(*this, std::forward<Arguments>(arguments)...));
  }
};

/// One screen of the lobby.
class Page {
 public:
  explicit Page(Session& session) : session_(session) {}
  virtual ~Page() = default;

  /// Called each time the page comes to the top. This and `on_key` may throw Refusal, which is
  /// shown to the user.
  virtual void on_shown() {}
  virtual void on_key(protocol::Key key) = 0;
  /// By default this passes the plain key to `on_key`, if the input has one.
  virtual void on_input(const Input& input);
  /// For a phone, if the last row does not name the page's keys: hints in that row's form, and a
  /// caption.
  virtual std::pair<std::string, std::string> hints_and_caption() { return {}; }
  virtual void on_click(protocol::Position /*place*/) {}
  virtual MouseTracking mouse_tracking() const { return MouseTracking::none; }
  virtual void on_resize() {}
  virtual void draw(protocol::Screen& screen) = 0;
  virtual bool is_moving() const { return false; }
  /// Whether the user may stay for any time without a key.
  virtual bool is_idle_allowed() const { return is_moving(); }

  /// Whether the page handles Ctrl-C and the lobby's other control keys itself.
  virtual bool takes_every_key() const { return false; }
  virtual bool is_guest_game() const { return false; }

  /// Keys are queued while the page is busy, so a script can type ahead.
  virtual bool is_busy() const { return fetch_count_ > 0; }
  /// The message that is shown when the page stays busy for a second.
  virtual std::string waiting_words() const { return "Waiting for the database."; }

 protected:
  Session& session() const { return session_; }
  /// Work given to these is dropped when the page is destroyed.
  Workers workers() const { return session_.workers().during(lifetime_); }

  /// Runs `work` on a worker and gives its result to `done`. A failure is shown to the user.
  template <typename Work, typename Done>
  void fetch(const Workers& workers, Lane lane, Work work, Done done) {
    ++fetch_count_;
    workers.during(lifetime_).run(lane, std::move(work), lifetime_.guard([this, done](auto result) {
      finish_fetch([&] { done(std::move(result)); });
    }),
                                  lifetime_.guard([this](const Failure& failure) {
                                    finish_fetch([&] { on_failure(failure); });
                                  }));
  }

  template <typename Work, typename Done>
  void fetch(Lane lane, Work work, Done done) {
    fetch(session_.workers(), lane, std::move(work), std::move(done));
  }
  template <typename Work, typename Done>
  void fetch(Work work, Done done) {
    fetch(Lane::lists, std::move(work), std::move(done));
  }

  virtual void on_failure(const Failure& failure);
  /// For a page that changes by itself. A screen reader is spared that, unless the page is talk.
  void redraw_every(std::chrono::seconds period, bool is_talk = false);

  /// Use this in callbacks from the loop. It runs the task, gives a Refusal to `on_failure`, and
  /// draws.
  void handle_event(const Task& task);

 private:
  void finish_fetch(const Task& task);

  Session& session_;
  int fetch_count_ = 0;
  Timer redraw_timer_{session_.loop()};
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
