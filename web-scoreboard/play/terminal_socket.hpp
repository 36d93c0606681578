#pragma once

#include "daemon/connections/messages/link_reporter.hpp"
#include "daemon/connections/server/process_channel.hpp"
#include "web-scoreboard/http/socket.hpp"

namespace gloam::web {

/// Connects a browser to the lobby in the server. The socket's binary messages are the terminal's
/// bytes, both ways. A text from the browser, such as `100x30`, is its new size.
///
/// The site's own page first sends a JSON object of texts, and is sent notes as JSON too.
class TerminalSocket : public SocketUser {
 public:
  TerminalSocket(daemon::Loop& loop, Socket& socket, daemon::Descriptor channel,
                 protocol::Size size, bool is_page);

  void on_message(std::string_view bytes, bool is_text) override;
  void on_drained() override;

 private:
  void open(const protocol::Fields& page);
  void serve_channel();
  void send();
  void close(std::string_view complaint);

  Socket& socket_;
  daemon::ProcessChannel channel_;
  daemon::LinkReporter link_;
  protocol::Size first_size_;
  bool is_closed_ = false;
};

}  // namespace gloam::web
