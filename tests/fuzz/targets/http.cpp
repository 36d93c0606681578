// The HTTP server with nothing behind it, which is far quicker than the whole site.

#include <thread>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "tests/fuzz/targets/rigs/web_client.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "web-scoreboard/feeds/byte_range.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/http/http_server.hpp"
#include "web-scoreboard/http/provenance.hpp"
#include "web-scoreboard/http/target.hpp"
#include "web-scoreboard/replay/replay_request.hpp"

namespace gloam::fuzz {
namespace {

bool feed_http_target(std::string_view input) {
  web::Request request;
  try {
    web::read_target(input, request);
  } catch (const web::HttpError&) {
    return false;
  }
  require(daemon::without_controls(request.path) == request.path, "a path is text");
  web::Request again;
  web::read_target(request.query.link("/"), again);
  require(again.query.link("/") == request.query.link("/"), "a query survives being a link");
  try {
    request.path.starts_with("/s") ? void(web::board_query(request.query))
                                   : void(web::game_query(request.query));
    return true;
  } catch (const web::HttpError&) {
    return false;
  }
}

Inputs http_target_seeds() {
  return {"/scores?by=turns&mode=sprint&period=2026-12&bots=1&limit=5",
          "http://u@[::1]:80/games/%C3%A9?q=a+cave%20rat&player=[x]&outcome=died&killer="};
}

class ReplayRequestReader : public web::SocketUser {
 public:
  explicit ReplayRequestReader(web::Socket& socket) : socket_(socket) {}

  void on_message(std::string_view bytes, bool /*is_text*/) override {
    web::ReplayRequest::parse(bytes);
    socket_.send_text("heard");
  }

 private:
  web::Socket& socket_;
};

/// Reads the headers that the site reads, and takes replay requests on any socket.
class BareSite : public web::Responder {
 public:
  BareSite() {
    LocalPort local;
    port_name_ = local.name;
    std::vector<daemon::Port> ports;
    ports.push_back(std::move(local.port));
    server_.emplace(loop_, limiter_, std::move(ports), std::chrono::minutes(1), *this);
    thread_ = std::jthread([this] { loop_.run(); });
  }
  BareSite(const BareSite&) = delete;
  BareSite& operator=(const BareSite&) = delete;
  ~BareSite() override { loop_.stop(); }

  WebClient connect() const { return WebClient(port_name_); }

  void answer(web::Request& request, std::function<void(web::Response)> reply) override {
    provenance_.establish(request);
    web::Response response{.headers = {{"Location", request.origin + request.path}}};
    const web::ByteRange range = web::select_range(request.header("range"), 10);
    require(range.first >= 0 && range.count >= 0 && range.first + range.count <= 10,
            "a range lies inside the body");
    if (request.wants_socket) {
      response.open = [](web::Socket& socket) {
        return std::make_unique<ReplayRequestReader>(socket);
      };
    }
    reply(std::move(response));
  }

  web::Response explain(const web::Request& /*request*/, const web::HttpError& error) override {
    return {.status = error.status(), .body = error.what()};
  }

  void fetch_piece(const web::Request& /*request*/, const web::Stream& /*stream*/,
                   std::int64_t /*offset*/, OnPiece done) override {
    done(std::nullopt);
  }

 private:
  daemon::Loop loop_;
  daemon::Limiter limiter_{{}};
  web::Provenance provenance_{"", "0.0.0.0/8"};
  std::string port_name_;
  std::optional<web::HttpServer> server_;
  std::jthread thread_;
};

bool feed_http_head(BareSite& site, std::string_view input) {
  WebClient client = site.connect();
  client.request(input);
  const std::string answer = client.finish();
  require(answer.empty() || answer.starts_with("HTTP/1."), "an answer is HTTP");
  return answer.starts_with("HTTP/1.1 200") || answer.starts_with("HTTP/1.1 101");
}

Inputs http_head_seeds() {
  return {
      "GET /a?b=c HTTP/1.1\r\nHost: h:80\r\nRange: bytes=2-5\r\nX-Forwarded-For: ::1, 0.0.0.1\r\n"
      "X-Forwarded-Proto: https\r\nContent-Length: 0\r\n\r\nHEAD / HTTP/1.0\r\n\r\n",
      "GET / HTTP/1.1\r\nHost: h\r\nOrigin: http://h\r\nConnection: keep-alive, Upgrade\r\n"
      "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAA\r\n"
      "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"};
}

bool feed_websocket_frames(BareSite& site, std::string_view input) {
  WebClient client = site.connect();
  client.open_socket("/");
  client.send(input);
  return client.finish().find("heard") != std::string::npos;
}

Inputs websocket_frame_seeds() {
  std::string first_half = websocket_frame(Opcode::text, "seek ");
  first_half.front() = static_cast<char>(Opcode::text);
  return {websocket_frame(Opcode::text, "speed 2") + websocket_frame(Opcode::binary, "panel pack") +
              websocket_frame(Opcode::text, std::string(130, 'x') + "\u00e9"),
          first_half + websocket_frame(Opcode::ping, "p") + websocket_frame(Opcode{}, "12") +
              websocket_frame(Opcode::text, "play") + websocket_frame(Opcode::close, "\x03\xe8!")};
}

}  // namespace

std::vector<Target> http_targets() {
  return {{"http-target", feed_http_target, http_target_seeds},
          {"http-head", with_rig(feed_http_head), http_head_seeds},
          {"websocket-frames", with_rig(feed_websocket_frames), websocket_frame_seeds}};
}

}  // namespace gloam::fuzz
