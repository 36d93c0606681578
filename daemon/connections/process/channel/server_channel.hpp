#pragma once

#include <chrono>
#include <deque>

#include "daemon/connections/messages/connection_messages.hpp"
#include "daemon/connections/messages/link_reporter.hpp"

namespace gloam::daemon {

/// A connection process's channel to the server. Its calls block, since the process has nothing
/// else to do, and they end the process if the server has let go.
class ServerChannel {
 public:
  ServerChannel(int channel, int client) : channel_(channel), client_(client) {}

  void tell(const ConnectionMessage& message) const;
  LinkReporter reporter_for(std::uint32_t link) const {
    return {std::bind_front(&ServerChannel::tell, this), link};
  }
  /// Returns the server's answer.
  ConnectionMessage ask(const ConnectionMessage& message);
  /// Like `ask`, but ends the process if the client leaves, so that the server drops the work.
  ConnectionMessage ask_for_client(const ConnectionMessage& message);

  /// Waits for a message, the client's socket or the time-out, and returns the socket's events.
  /// `events` and `timeout_ms` are as for poll(2).
  int wait(short events, int timeout_ms);
  /// Returns the next message that has come.
  std::optional<ConnectionMessage> take();

 private:
  ConnectionMessage await_answer(bool watches_client);
  void receive();
  void pay_for_time();

  int channel_;
  int client_;
  std::string received_;
  std::deque<ConnectionMessage> messages_;
  std::optional<ConnectionMessage> answer_;
  std::chrono::nanoseconds paid_time_{0};
  std::chrono::steady_clock::time_point woken_at_ = std::chrono::steady_clock::now();
  /// Since the processor time was last read.
  std::chrono::nanoseconds time_awake_{0};
};

}  // namespace gloam::daemon
