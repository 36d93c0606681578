#pragma once

#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// The chat of one feed. Nothing typed here reaches a game's log.
class ChatPage : public Page {
 public:
  /// A watcher goes on seeing `backdrop`. For the player it is null, and the watchers are listed.
  ChatPage(Session& session, Limiter& limiter, std::shared_ptr<LiveFeed> feed, Page* backdrop)
      : Page(session), limiter_(limiter), feed_(std::move(feed)), backdrop_(backdrop) {}

  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  void speak(const std::string& text);
  void send_command(const std::string& command);

  Limiter& limiter_;
  std::shared_ptr<LiveFeed> feed_;
  Page* backdrop_;
  std::string typed_;
};

}  // namespace gloam::daemon
