#pragma once

#include "daemon/limits/limiter.hpp"
#include "daemon/terminal/caller.hpp"
#include "web-scoreboard/play/browser_pipe.hpp"

namespace gloam::web {

/// The lobby's end of a BrowserPipe, on the players' loop.
class BrowserLink : public daemon::Link {
 public:
  /// `on_dropped` destroys the link.
  BrowserLink(std::shared_ptr<BrowserPipe> pipe, daemon::Task on_dropped);
  BrowserLink(const BrowserLink&) = delete;
  BrowserLink& operator=(const BrowserLink&) = delete;
  ~BrowserLink() override;

  /// Gives the caller a lobby, or else tells them why not.
  void admit(daemon::Limiter& limiter, const daemon::LinkUserFactory& answer,
             const daemon::Caller& caller);

  std::string read(std::size_t most) override { return pipe_->read(most); }
  /// A WebSocket cannot be half closed.
  bool has_input_ended() const override { return false; }
  void write(std::string_view bytes) override { pipe_->write(bytes); }
  std::size_t backlog() const override { return pipe_->backlog(); }
  void close(int exit_status, std::string_view complaint) override;

 private:
  void handle_events();
  void tell_user(const BrowserPipe::Events& events);

  std::shared_ptr<BrowserPipe> pipe_;
  daemon::Task on_dropped_;
  daemon::Limiter::Ticket ticket_;
  std::unique_ptr<daemon::LinkUser> user_;
};

}  // namespace gloam::web
