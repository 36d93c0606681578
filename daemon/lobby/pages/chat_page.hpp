#pragma once

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// Talking at a stage. Nothing here reaches a game's log.
class ChatPage : public Page {
 public:
  /// A watcher goes on seeing `backdrop`. The player, who has none, sees who is watching.
  ChatPage(Visit& visit, std::shared_ptr<Stage> stage, Page* backdrop)
      : Page(visit), stage_(std::move(stage)), backdrop_(backdrop) {}

  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  void speak(const std::string& text);
  void obey(const std::string& command);

  std::shared_ptr<Stage> stage_;
  Page* backdrop_;
  std::string typed_;
};

}  // namespace gloam::daemon
