#pragma once

#include "daemon/base/loop/loop.hpp"
#include "web-scoreboard/http/socket.hpp"

namespace gloam::web {

/// Says whether the server behind the site is answering. While it is not, no beat is sent.
using IsServing = std::function<bool()>;

/// Adds a heartbeat to a socket. Each second the page is sent the text `beat`, and sends it back.
///
/// Messages arrive in order, so what comes while several beats are unanswered was sent from a stale
/// screen. It is dropped, and the socket closed.
Opener with_heartbeat(daemon::Loop& loop, const IsServing& is_serving, Opener opener);

}  // namespace gloam::web
