#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <stop_token>

#include "daemon/base/system/peer.hpp"
#include "sql/connection/connection.hpp"
#include "web-scoreboard/http/query.hpp"
#include "web-scoreboard/http/socket.hpp"

namespace gloam::web {

/// An answer other than the one asked for. Its message is a clause, meant for the user.
class HttpError : public std::runtime_error {
 public:
  HttpError(int status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

/// A GET or a HEAD: the site changes nothing.
struct Request {
  /// `name` must be in lower case. Returns an empty string if the header is absent.
  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }

  /// The path is decoded, and is valid UTF-8 without control characters.
  std::string path;
  Query query;
  std::map<std::string, std::string> headers;
  /// The server drops the body of a HEAD itself, so only a costly route need check this.
  bool is_head = false;
  bool wants_socket = false;
  bool is_http_1_0 = false;
  /// The client's address, even behind a trusted proxy.
  daemon::Peer peer;
  /// How the client reaches this site, such as `https://gloam.example`.
  std::string origin;
  /// A stop is requested once the client has disconnected.
  std::stop_token gone;
};

/// A body too large to hold.
struct Stream {
  /// Absent if the length is unknown until the body has been made.
  std::optional<std::int64_t> length;
  /// Runs on a worker each time that the client has taken all before `offset`, and gives at least
  /// one more byte, or none at the end of a body without a length. Empty if the request is a HEAD.
  std::function<std::string(sql::Connection& database, std::int64_t offset)> piece;
};

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
  /// These replace the default headers of the same name. An empty value removes the header.
  std::vector<std::pair<std::string, std::string>> headers;
  /// If set, it is sent in place of `body`.
  std::optional<Stream> stream;
  /// If set, the WebSocket is accepted and the members above are ignored.
  Opener open;
  /// This is kept alive until the answer has been sent, or its socket has closed.
  std::shared_ptr<void> held;
};

}  // namespace gloam::web
