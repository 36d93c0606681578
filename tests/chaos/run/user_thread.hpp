#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace gloam::chaos {

/// The thread of a bot, a watcher or an organiser. Make it their last member.
class UserThread {
 public:
  void start(std::function<void(const std::stop_token&)> act) {
    thread_ = std::jthread([this, act = std::move(act)](const std::stop_token& stop) {
      try {
        act(stop);
      } catch (const std::exception& error) {
        trouble_ = error.what();
      }
      has_stopped_ = true;
    });
  }

  bool has_stopped() const { return has_stopped_; }
  /// Returns the message of what the thread threw, or "".
  std::string stop() {
    thread_ = {};
    return trouble_;
  }

 private:
  std::string trouble_;
  std::atomic<bool> has_stopped_ = false;
  std::jthread thread_;
};

}  // namespace gloam::chaos
