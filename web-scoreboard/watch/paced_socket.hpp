#pragma once

#include <algorithm>
#include <utility>

#include "web-scoreboard/http/socket.hpp"

namespace gloam::web {

/// A socket whose page answers each message with `seen`. The backlog alone would not do: the
/// kernel's buffers hold minutes of frames, which a slow page would show late and never skip.
class PacedSocket {
 public:
  static constexpr int most_unseen = 8;

  explicit PacedSocket(Socket& socket) : socket_(socket) {}

  bool is_ready() const { return unseen_ < most_unseen && socket_.backlog() == 0; }
  void on_seen() { unseen_ = std::max(unseen_ - 1, 0); }

  /// Adds a member to the next message, which is a JSON object. Empty JSON adds nothing.
  void add(const std::string& name, const std::string& json) {
    if (!json.empty()) {
      members_ += (members_.empty() ? "\"" : ",\"") + name + "\":" + json;
    }
  }

  /// Does nothing unless something has been added.
  void send() {
    if (!members_.empty()) {
      ++unseen_;
      socket_.send_text('{' + std::exchange(members_, {}) + '}');
    }
  }

 private:
  Socket& socket_;
  int unseen_ = 0;
  std::string members_;
};

}  // namespace gloam::web
