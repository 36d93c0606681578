#pragma once

#include "daemon/limits/gate.hpp"
#include "daemon/transports/caller.hpp"
#include "web-scoreboard/play/crossing.hpp"

namespace gloam::web {

/// The lobby's end of a crossing, on the players' loop.
class BrowserLink : public daemon::Link {
 public:
  /// `on_dropped` destroys the link.
  BrowserLink(std::shared_ptr<Crossing> crossing, daemon::Task on_dropped);
  BrowserLink(const BrowserLink&) = delete;
  BrowserLink& operator=(const BrowserLink&) = delete;
  ~BrowserLink() override;

  /// Gives the caller a lobby, or else tells them why not.
  void admit(daemon::Gate& gate, const daemon::Answer& answer, const daemon::Caller& caller);

  std::string read(std::size_t most) override { return crossing_->read(most); }
  /// A WebSocket has no half to close.
  bool has_input_ended() const override { return false; }
  void write(std::string_view bytes) override { crossing_->write(bytes); }
  std::size_t backlog() const override { return crossing_->backlog(); }
  void close(int exit_status, std::string_view complaint) override;

 private:
  void hear_news();
  void tell_user(const Crossing::News& news);

  std::shared_ptr<Crossing> crossing_;
  daemon::Task on_dropped_;
  daemon::Gate::Ticket ticket_;
  std::unique_ptr<daemon::LinkUser> user_;
};

}  // namespace gloam::web
