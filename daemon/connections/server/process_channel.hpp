#pragma once

#include "daemon/connections/messages/connection_messages.hpp"
#include "daemon/connections/server/connection_starter.hpp"

namespace gloam::daemon {

/// The channel of one client's connection, to another process. It never blocks.
class ProcessChannel {
 public:
  /// Starts the connection's process, which dies with the channel. `on_ready` is called when there
  /// may be more to receive, or room to send.
  ProcessChannel(Loop& loop, ConnectionStarter& starter, Descriptor client,
                 const ConnectionStart& start, Task on_ready);
  /// For a browser, between the server and the site's process.
  ProcessChannel(Loop& loop, Descriptor socket, Task on_ready);
  ProcessChannel(const ProcessChannel&) = delete;
  ProcessChannel& operator=(const ProcessChannel&) = delete;
  ~ProcessChannel();

  /// Reads a bounded amount. Returns false if the process has gone.
  bool receive();
  /// Returns the next whole message that has been read. Throws FormatError.
  std::optional<ConnectionMessage> take() { return ConnectionMessage::take_from(received_); }
  bool has_unread() const { return !received_.empty(); }
  void await_more() { watch_.when_readable(on_ready_); }

  /// Framed messages that are appended here go out with the next `send`.
  std::string& unsent() { return unsent_; }
  /// Throws FormatError if the process leaves more unread than it can have asked for.
  void send();

  /// What the connection's process has used, or zero if there is none.
  std::chrono::nanoseconds processor_time() const;

 private:
  bool hand_over_client();

  std::shared_ptr<Descriptor> far_end_ = std::make_shared<Descriptor>();
  Descriptor socket_;
  DescriptorWatch watch_;
  Task on_ready_;
  /// These two are kept until the process is there to take them.
  Descriptor client_;
  std::string start_;
  /// A pidfd.
  Descriptor process_;
  pid_t process_id_ = 0;
  std::string received_;
  std::string unsent_;
};

}  // namespace gloam::daemon
