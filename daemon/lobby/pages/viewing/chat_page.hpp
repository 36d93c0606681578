#pragma once

#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/frame/lobby_talk.hpp"
#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// The chat of one feed, or of the lobby. Nothing typed here reaches a game's log.
class ChatPage : public Page {
 public:
  /// A watcher goes on seeing `backdrop`. For the player it is null, and the watchers are listed.
  ChatPage(Session& session, Limiter& limiter, std::shared_ptr<LiveFeed> feed, Page* backdrop)
      : Page(session), limiter_(limiter), feed_(std::move(feed)), backdrop_(backdrop) {}

  ChatPage(Session& session, Limiter& limiter, const LobbyTalk& talk)
      : Page(session), limiter_(limiter), talk_(&talk) {
    redraw_every(std::chrono::seconds(1), true);
  }

  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  void speak(const std::string& text);
  void send_command(const std::string& command);
  void report(const std::string& remark);
  const std::deque<ChatLine>& chat() const { return feed_ ? feed_->chat() : talk_->chat(); }
  std::string only_speakers() const;

  Limiter& limiter_;
  /// One of these two is set.
  std::shared_ptr<LiveFeed> feed_;
  const LobbyTalk* talk_ = nullptr;
  Page* backdrop_ = nullptr;
  std::string typed_;
};

}  // namespace gloam::daemon
