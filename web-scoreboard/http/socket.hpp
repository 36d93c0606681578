#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace gloam::web {

/// The server's end of a WebSocket, on the web's loop. No call here calls its user back.
class Socket {
 public:
  virtual ~Socket() = default;

  /// Queues a message. Text must be UTF-8. A sender that a client can drive must watch the backlog:
  /// past 4 MiB the connection is dropped.
  virtual void send_text(std::string text) = 0;
  virtual void send_binary(std::string bytes) = 0;
  virtual std::size_t backlog() const = 0;

  /// Closes once the backlog is sent. The first 120 bytes of the reason, in ASCII, reach the page.
  virtual void close(std::string_view reason) = 0;
};

/// Serves one socket. It is destroyed when the connection drops. If it throws, the socket closes,
/// with the message of an HttpError or a Refusal as its reason.
class SocketUser {
 public:
  virtual ~SocketUser() = default;
  /// A message has at most 64 KiB.
  virtual void on_message(std::string_view /*bytes*/, bool /*is_text*/) {}
  /// The backlog has become empty.
  virtual void on_drained() {}
};

/// Runs on the web's loop before the handshake is answered, so an HttpError from it is the answer.
/// The user may send at once.
using Opener = std::function<std::unique_ptr<SocketUser>(Socket&)>;

}  // namespace gloam::web
