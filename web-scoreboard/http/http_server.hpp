#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "daemon/connections/ports/listener.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

/// Decides the answers to requests. It is called on the loop, and calls back there.
class Responder {
 public:
  virtual ~Responder() = default;

  /// The request arrives with the connection's peer and no origin, and this sets the true ones. May
  /// throw HttpError.
  virtual void answer(Request& request, std::function<void(Response)> reply) = 0;
  /// The request may be only partly filled in.
  virtual Response explain(const Request& request, const HttpError& error) = 0;
  /// The callback gets nothing if the piece could not be fetched.
  using OnPiece = std::function<void(std::optional<std::string>)>;
  virtual void fetch_piece(const Request& request, const Stream& stream, std::int64_t offset,
                           OnPiece done) = 0;
};

/// HTTP/1.1 and WebSocket on one port.
class HttpServer {
 public:
  /// A request's head must come within `patience`.
  HttpServer(daemon::Loop& loop, daemon::Limiter& limiter, std::vector<daemon::Port> ports,
             std::chrono::seconds patience, Responder& responder);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  /// Drops every connection, and destroys the users of sockets.
  ~HttpServer();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gloam::web
