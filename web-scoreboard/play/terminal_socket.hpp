#pragma once

#include "daemon/connections/messages/link_reporter.hpp"
#include "daemon/connections/server/process_channel.hpp"
#include "web-scoreboard/http/socket.hpp"

namespace gloam::web {

/// Connects a browser to the lobby in the server. The socket's binary messages are the terminal's
/// bytes, both ways. A text from the browser, such as `100x30`, is its new size.
class TerminalSocket : public SocketUser {
 public:
  TerminalSocket(daemon::Loop& loop, Socket& socket, daemon::Descriptor channel,
                 protocol::Size size);

  void on_message(std::string_view bytes, bool is_text) override;
  void on_drained() override;

 private:
  void serve_channel();
  void send();
  void close(std::string_view complaint);

  Socket& socket_;
  daemon::ProcessChannel channel_;
  daemon::LinkReporter link_;
  bool is_closed_ = false;
};

}  // namespace gloam::web
