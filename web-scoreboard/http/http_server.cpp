#include "web-scoreboard/http/http_server.hpp"

#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>

#include <list>

#include "daemon/base/loop/disconnect_watch.hpp"
#include "web-scoreboard/http/heads.hpp"
#include "web-scoreboard/http/socket_session.hpp"

namespace gloam::web {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr std::size_t most_head_bytes = 8 * 1024;

struct Context {
  daemon::Loop& loop;
  std::chrono::seconds patience;
  Responder& responder;
  Connections connections;
};

/// One connection, which has one request under way at a time.
class HttpSession : public Connections::Member, public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Context& context, daemon::AcceptedConnection arrival)
      : context_(context),
        socket_(context.loop.context()),
        peer_(arrival.peer),
        ticket_(std::move(arrival.ticket)),
        deadline_(context.loop),
        disconnect_watch_(context.loop) {
    socket_.assign(peer_.is_ipv4() ? asio::ip::tcp::v4() : asio::ip::tcp::v6(),
                   arrival.socket.release());
  }

  void read_request() {
    request_ = {.peer = peer_, .gone = dropped_.get_token()};
    response_ = {};
    keeps_alive_ = false;
    is_late_ = false;
    parser_.emplace();
    parser_->header_limit(most_head_bytes);
    parser_->body_limit(0);
    deadline_.start(context_.patience, [this] {
      is_late_ = true;
      socket_.cancel();
    });
    http::async_read_header(socket_, inbox_, *parser_,
                            [self = shared_from_this()](error_code error, std::size_t) {
                              if (self->socket_.is_open()) {
                                self->on_head(error);
                              }
                            });
  }

  void drop() override {
    const auto self = shared_from_this();
    error_code ignored;
    socket_.close(ignored);
    deadline_.cancel();
    disconnect_watch_.cancel();
    dropped_.request_stop();
    ticket_.reset();
    response_.held.reset();
    context_.connections.remove(*this);
  }

 private:
  /// Wraps a step as a callback for a worker's result. The callback does not keep the session
  /// alive.
  template <typename Result>
  std::function<void(Result)> resume_with(void (HttpSession::*step)(Result)) {
    return [weak = weak_from_this(), step](Result result) {
      if (const auto self = weak.lock(); self && self->socket_.is_open()) {
        (self.get()->*step)(std::move(result));
      }
    };
  }

  void on_head(error_code error) {
    deadline_.cancel();
    const bool is_malformed =
        error.category() == make_error_code(http::error::bad_target).category();
    if (error && (!parser_->got_some() || !(is_late_ || is_malformed))) {
      drop();
      return;
    }
    try {
      check_head(error);
      keeps_alive_ = parser_->keep_alive();
      disconnect_watch_.start(socket_.native_handle(), [this] { drop(); });
      context_.responder.answer(request_, resume_with(&HttpSession::on_response));
    } catch (const HttpError& refusal) {
      send(context_.responder.explain(request_, refusal));
    }
  }

  void check_head(error_code error) {
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      throw HttpError(
          431, fmt::format("the address and headers are longer than {} bytes", most_head_bytes));
    }
    if (error && is_late_) {
      throw HttpError(
          408, fmt::format("the request did not come within {} s", context_.patience.count()));
    }
    if (error && error != http::error::body_limit) {
      throw HttpError(400, "the request is not HTTP: " + error.message());
    }
    read_head(parser_->get(), request_);
    if (error || !parser_->is_done()) {
      throw HttpError(413, "a request to this site can have no body");
    }
  }

  void on_response(Response response) {
    if (!response.open) {
      send(std::move(response));
      return;
    }
    const auto session = std::make_shared<SocketSession>(context_.loop, context_.connections);
    try {
      session->open(response.open);
    } catch (const HttpError& refusal) {
      send(context_.responder.explain(request_, refusal));
      return;
    } catch (const daemon::LimitReached& refusal) {
      send(context_.responder.explain(request_, {429, refusal.what()}));
      return;
    } catch (const std::exception&) {
      send(context_.responder.explain(
          request_, {503, daemon::failure_from(std::current_exception()).message}));
      return;
    }
    session->accept(std::move(socket_), parser_->get(), {ticket_, response.held});
    drop();
  }

  void send(Response response) {
    disconnect_watch_.cancel();
    response_ = std::move(response);
    // HTTP/1.0 has no chunks, so there the close ends a body without a length.
    const bool is_open_ended = response_.stream && !response_.stream->length;
    is_chunked_ = is_open_ended && parser_->get().version() >= 11;
    keeps_alive_ = keeps_alive_ && (is_chunked_ || !is_open_ended);
    head_ = head_of(response_, keeps_alive_, is_chunked_);
    streamed_ = 0;
    if (request_.is_head) {
      response_.body.clear();
      response_.stream.reset();
    }
    write();
  }

  // Without a deadline, a very slow reader would hold its connection and tickets for ever.
  void write() {
    constexpr std::size_t least_bytes_per_second = 32 * 1024;
    deadline_.start(3 * context_.patience +
                        std::chrono::seconds(response_.body.size() / least_bytes_per_second),
                    [this] { drop(); });
    const std::array<asio::const_buffer, 2> parts{asio::buffer(head_),
                                                  asio::buffer(response_.body)};
    asio::async_write(socket_, parts, [self = shared_from_this()](error_code error, std::size_t) {
      if (self->socket_.is_open()) {
        self->on_written(error);
      }
    });
  }

  void on_written(error_code error) {
    if (error) {
      drop();
    } else if (response_.stream && streamed_ != response_.stream->length) {
      context_.responder.fetch_piece(request_, *response_.stream, streamed_,
                                     resume_with(&HttpSession::on_piece));
    } else if (keeps_alive_) {
      read_request();
    } else {
      response_ = {};
      socket_.shutdown(asio::socket_base::shutdown_send, error);
      deadline_.start(std::chrono::seconds(2), [this] { drop(); });
      linger();
    }
  }

  void on_piece(std::optional<std::string> piece) {
    const std::optional<std::int64_t> length = response_.stream->length;
    if (!piece || (piece->empty() && length)) {
      drop();  // The client can tell from the missing bytes or last chunk.
      return;
    }
    if (length) {
      piece->resize(std::min<std::size_t>(piece->size(), *length - streamed_));
    } else if (piece->empty()) {
      response_.stream.reset();
    }
    streamed_ += std::ssize(*piece);
    head_ = is_chunked_ ? fmt::format("{:x}\r\n", piece->size()) : "";
    response_.body = std::move(*piece) + (is_chunked_ ? "\r\n" : "");
    write();
  }

  // Closing with input unread would reset the connection before the client had read its answer.
  void linger() {
    inbox_.clear();
    socket_.async_read_some(inbox_.prepare(most_head_bytes),
                            [self = shared_from_this()](error_code error, std::size_t) {
                              if (self->socket_.is_open()) {
                                error ? self->drop() : self->linger();
                              }
                            });
  }

  Context& context_;
  asio::ip::tcp::socket socket_;
  daemon::Peer peer_;
  daemon::Limiter::Ticket ticket_;
  daemon::Timer deadline_;
  daemon::DisconnectWatch disconnect_watch_;
  std::stop_source dropped_;
  bool is_late_ = false;

  boost::beast::flat_buffer inbox_{2 * most_head_bytes};
  std::optional<http::request_parser<http::empty_body>> parser_;
  Request request_;
  bool keeps_alive_ = false;

  std::string head_;
  Response response_;
  std::int64_t streamed_ = 0;
  bool is_chunked_ = false;
};

std::string connection_refusal_text(const std::string& refusal) {
  const Response response{.status = 429,
                          .content_type = "text/plain; charset=utf-8",
                          .body = refusal + '\n',
                          .headers = {{"Retry-After", "5"}}};
  return head_of(response, false) + response.body;
}

}  // namespace

struct HttpServer::State {
  Context context;
  std::list<daemon::Listener> listeners;
};

HttpServer::HttpServer(daemon::Loop& loop, daemon::Limiter& limiter,
                       std::vector<daemon::Port> ports, std::chrono::seconds patience,
                       Responder& responder)
    : state_(new State{.context = {.loop = loop, .patience = patience, .responder = responder}}) {
  const auto welcome = [&context = state_->context](daemon::AcceptedConnection arrival) {
    const auto session = std::make_shared<HttpSession>(context, std::move(arrival));
    context.connections.add(session);
    session->read_request();
  };
  for (daemon::Port& port : ports) {
    state_->listeners.emplace_back(loop, limiter, std::move(port), welcome,
                                   connection_refusal_text);
  }
}

HttpServer::~HttpServer() = default;

}  // namespace gloam::web
