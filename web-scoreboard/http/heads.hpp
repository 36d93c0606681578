#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fmt/chrono.h>

#include <ctime>
#include <sstream>

#include "daemon/base/system/text.hpp"
#include "web-scoreboard/http/message.hpp"
#include "web-scoreboard/http/target.hpp"

namespace gloam::web {

// Only http_server.cpp may include this, since Beast takes long to compile.

using RequestHead = boost::beast::http::request<boost::beast::http::empty_body>;

/// Throws HttpError, having filled in what it could.
inline void read_head(const RequestHead& head, Request& request) {
  using boost::beast::http::verb;
  request.is_head = head.method() == verb::head;
  request.wants_socket = boost::beast::websocket::is_upgrade(head);
  for (const auto& field : head) {
    std::string& value = request.headers[daemon::lower_case(field.name_string())];
    value += value.empty() ? "" : ", ";
    value += std::string_view(field.value());
  }
  request.is_http_1_0 = head.version() < 11;
  if (request.is_http_1_0) {
    request.headers.emplace("host", "localhost");
  }
  read_target(head.target(), request);
  if (head.method() != verb::get && !request.is_head) {
    throw HttpError(405, "this site takes GET and HEAD alone");
  }
}

inline std::string head_of(const Response& response, bool keeps_alive, bool is_chunked = false) {
  namespace http = boost::beast::http;
  http::response<http::empty_body> head;
  head.result(static_cast<unsigned>(response.status));
  head.set("Date", fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
  head.set("Connection", keeps_alive ? "keep-alive" : "close");
  head.set("Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
           "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'");
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Referrer-Policy", "same-origin");
  head.set("Cache-Control", "no-cache");
  if (!response.content_type.empty()) {
    head.set("Content-Type", response.content_type);
  }
  if (is_chunked) {
    head.chunked(true);
  } else if (!response.stream && response.status != 304) {
    head.content_length(response.body.size());
  } else if (response.stream && response.stream->length) {
    head.content_length(*response.stream->length);
  }
  for (const auto& [name, value] : response.headers) {
    if (value.empty()) {
      head.erase(name);
    } else {
      head.set(name, daemon::printable(value));
    }
  }
  std::ostringstream text;
  text << head.base();
  return text.str();
}

}  // namespace gloam::web
