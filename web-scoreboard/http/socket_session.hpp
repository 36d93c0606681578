#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <deque>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/system/allowance.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "web-scoreboard/http/connections.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

// Only http_server.cpp may include this, since Beast takes long to compile.

/// One WebSocket, from before its handshake is answered.
class SocketSession : public Socket,
                      public Connections::Member,
                      public std::enable_shared_from_this<SocketSession> {
 public:
  using Handshake = boost::beast::http::request<boost::beast::http::empty_body>;

  SocketSession(daemon::Loop& loop, Connections& connections)
      : connections_(connections), stream_(loop.context()), pace_timer_(loop), close_timer_(loop) {}

  /// Throws what the opener throws.
  void open(const Opener& opener) { user_ = opener(*this); }

  void accept(boost::asio::ip::tcp::socket socket, const Handshake& handshake,
              std::vector<std::shared_ptr<void>> held) {
    held_ = std::move(held);
    connections_.add(shared_from_this());
    stream_.next_layer() = std::move(socket);
    stream_.read_message_max(64 * 1024);
    stream_.auto_fragment(false);
    // The pings also keep proxies from closing an idle connection.
    stream_.set_option(
        boost::beast::websocket::stream_base::timeout{.handshake_timeout = std::chrono::seconds(10),
                                                      .idle_timeout = std::chrono::seconds(90),
                                                      .keep_alive_pings = true});
    stream_.async_accept(handshake, then([this](std::size_t) {
                           is_writing_ = false;
                           write_next();
                           read_next();
                         }));
  }

  void send_text(std::string text) override { queue({std::move(text), true}); }
  void send_binary(std::string bytes) override { queue({std::move(bytes), false}); }
  std::size_t backlog() const override { return backlog_; }

  void close(std::string_view reason) override {
    if (!close_reason_) {
      close_reason_ = daemon::printable(reason.substr(0, 120));
      drop_after(std::chrono::seconds(10));
      write_next();
    }
  }

  void drop() override {
    const auto self = shared_from_this();
    if (!std::exchange(is_dropped_, true)) {
      user_.reset();
      held_.clear();
      pace_timer_.cancel();
      close_timer_.cancel();
      boost::system::error_code ignored;
      stream_.next_layer().close(ignored);
      connections_.remove(*this);
    }
  }

 private:
  struct Message {
    std::string bytes;
    bool is_text = false;
  };
  /// Every operation uses this one type, so that Beast's templates are instantiated once.
  using Completion = std::function<void(boost::system::error_code, std::size_t)>;
  struct Handler {
    void operator()(boost::system::error_code error, std::size_t bytes = 0) const {
      completion(error, bytes);
    }
    Completion completion;
  };

  Handler then(std::function<void(std::size_t)> next) {
    return {[self = shared_from_this(), next = std::move(next)](boost::system::error_code error,
                                                                std::size_t bytes) {
      if (error || self->is_dropped_) {
        self->drop();
      } else {
        next(bytes);
      }
    }};
  }

  void drop_after(std::chrono::seconds delay) {
    close_timer_.start(delay, [this] { drop(); });
  }

  void queue(Message message) {
    constexpr std::size_t most_backlog = 4 * 1024 * 1024;
    if (close_reason_ || is_dropped_) {
      return;
    }
    if (backlog_ > most_backlog) {
      close_reason_.emplace();
      drop_after(std::chrono::seconds(0));
      return;
    }
    backlog_ += message.bytes.size();
    outbox_.push_back(std::move(message));
    write_next();
  }

  void write_next() {
    if (is_writing_ || is_dropped_ || (outbox_.empty() && !close_reason_)) {
      return;
    }
    is_writing_ = true;
    if (outbox_.empty()) {
      namespace websocket = boost::beast::websocket;
      stream_.async_close(websocket::close_reason(websocket::close_code::normal, *close_reason_),
                          then([this](std::size_t) { drop(); }));
      return;
    }
    stream_.text(outbox_.front().is_text);
    stream_.async_write(boost::asio::buffer(outbox_.front().bytes), then([this](std::size_t) {
                          backlog_ -= outbox_.front().bytes.size();
                          outbox_.pop_front();
                          is_writing_ = false;
                          if (outbox_.empty()) {
                            tell_user([this] { user_->on_drained(); });
                          }
                          write_next();
                        }));
  }

  // A client that sends without pause is read slowly, so that the loop has time for the others.
  void read_next() {
    constexpr daemon::Rate message_rate{2000, std::chrono::seconds(1)};
    // Beast's close does its own reading, and a second read that meets a bad frame would block it.
    if (close_reason_) {
      return;
    }
    const auto now = daemon::Allowance::Clock::now();
    if (allowance_.wait(message_rate, now).count() > 0) {
      pace_timer_.start(std::chrono::milliseconds(20), [this] { read_next(); });
      return;
    }
    allowance_.spend(message_rate, now);
    stream_.async_read(inbox_, then([this](std::size_t) {
                         const std::string message = boost::beast::buffers_to_string(inbox_.data());
                         inbox_.clear();
                         tell_user([&] { user_->on_message(message, stream_.got_text()); });
                         read_next();
                       }));
  }

  void tell_user(const daemon::Task& call) {
    try {
      if (user_ && !close_reason_) {
        call();
      }
    } catch (const HttpError& error) {
      close(error.what());
    } catch (const std::exception&) {
      close(daemon::failure_from(std::current_exception()).message);
    }
  }

  Connections& connections_;
  boost::beast::websocket::stream<boost::asio::ip::tcp::socket, false> stream_;
  boost::beast::flat_buffer inbox_;
  daemon::Allowance allowance_;
  daemon::Timer pace_timer_;
  std::deque<Message> outbox_;
  std::size_t backlog_ = 0;
  /// The handshake counts as a write.
  bool is_writing_ = true;
  std::optional<std::string> close_reason_;
  daemon::Timer close_timer_;
  bool is_dropped_ = false;
  std::vector<std::shared_ptr<void>> held_;
  std::unique_ptr<SocketUser> user_;
};

}  // namespace gloam::web
