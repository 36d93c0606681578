#pragma once

#include <memory>
#include <optional>

#include "daemon/lobby/services.hpp"
#include "daemon/loop/lifetime.hpp"

namespace gloam::daemon {

class Page;

/// What a page can ask of the lobby that shows it.
class Visit {
 public:
  virtual ~Visit() = default;

  virtual const Services& services() const = 0;
  /// Empty for a guest.
  virtual const std::optional<sql::Account>& account() const = 0;
  virtual protocol::Size size() const = 0;

  virtual void open(std::unique_ptr<Page> page) = 0;
  virtual void go_back() = 0;
  virtual void log_in(const sql::Account& account) = 0;
  virtual void play(const PlayRequest& request) = 0;
  virtual void quit() = 0;

  /// Shown until the next key.
  virtual void say(const std::string& message) = 0;
  /// Takes the keys that are waiting, and draws.
  virtual void proceed() = 0;
};

/// One screen of the lobby.
class Page {
 public:
  explicit Page(Visit& visit) : visit_(visit) {}
  virtual ~Page() = default;

  /// Each time that it comes to the top.
  virtual void on_shown() {}
  virtual void on_key(protocol::Key key) = 0;
  virtual void draw(protocol::Screen& screen) const = 0;

  /// Keys wait while it is, so a script can type ahead.
  bool is_busy() const { return is_busy_; }

 protected:
  Visit& visit() const { return visit_; }

  /// Runs `work` on a worker and gives its result to `done`. A failure is said to the user.
  template <typename Work, typename Done>
  void fetch(Workers& workers, Work work, Done done) {
    is_busy_ = true;
    workers.run(std::move(work), lifetime_.guard([this, done](auto result) {
      is_busy_ = false;
      done(std::move(result));
      visit_.proceed();
    }),
                lifetime_.guard([this](const Failure& failure) { on_failure(failure); }));
  }

 private:
  void on_failure(const Failure& failure);

  Visit& visit_;
  bool is_busy_ = false;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
