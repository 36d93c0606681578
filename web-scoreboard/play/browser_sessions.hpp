#pragma once

#include <map>

#include "daemon/limits/limiter.hpp"
#include "daemon/terminal/caller.hpp"
#include "web-scoreboard/http/socket.hpp"
#include "web-scoreboard/play/browser_link.hpp"

namespace gloam::web {

/// Connects browsers to the lobby. It owns their lobbies, which no queued task may do, since a
/// stopped loop's tasks outlast the lobby's services. Destroy it on the players' thread once both
/// loops have stopped, and before the web's loop is destroyed.
class BrowserSessions {
 public:
  BrowserSessions(daemon::Loop& players_loop, daemon::Loop& web_loop, daemon::Limiter& limiter,
                  daemon::LinkUserFactory answer);

  /// Call it on the web's loop. The socket's binary messages are the terminal's bytes, both ways. A
  /// text from the browser, such as `100x30`, is its new size.
  std::unique_ptr<SocketUser> connect(Socket& socket, const daemon::Caller& caller);

 private:
  void admit(const std::shared_ptr<BrowserPipe>& pipe, const daemon::Caller& caller);

  daemon::Loop& players_loop_;
  daemon::Loop& web_loop_;

  // Only the players' thread uses these.
  daemon::Limiter& limiter_;
  daemon::LinkUserFactory answer_;
  std::map<std::uint64_t, BrowserLink> links_;
  std::uint64_t next_id_ = 0;
};

}  // namespace gloam::web
