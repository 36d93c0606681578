#include "web-scoreboard/play/browser_sessions.hpp"

#include "game/protocol/wire/fields.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {
namespace {

protocol::Size terminal_size_in(std::string_view text) {
  if (const std::size_t cross = text.find('x'); cross != std::string_view::npos) {
    const auto columns = protocol::parse_integer(text.substr(0, cross));
    const auto rows = protocol::parse_integer(text.substr(cross + 1));
    if (columns && rows) {
      return protocol::drawable_size(*columns, *rows);
    }
  }
  throw HttpError(400, "a text message must be a size, such as 80x24; send keys as binary");
}

/// The socket's end of a BrowserPipe, on the web's loop.
class TerminalSocket : public SocketUser {
 public:
  TerminalSocket(Socket& socket, std::shared_ptr<BrowserPipe> pipe)
      : socket_(socket), pipe_(std::move(pipe)) {
    pipe_->on_output([this] { send_output(); });
  }
  TerminalSocket(const TerminalSocket&) = delete;
  TerminalSocket& operator=(const TerminalSocket&) = delete;
  ~TerminalSocket() override {
    pipe_->on_output(nullptr);
    pipe_->drop();
  }

  void on_message(std::string_view bytes, bool is_text) override {
    if (is_text) {
      pipe_->resize(terminal_size_in(bytes));
    } else {
      pipe_->type(bytes);
    }
  }

  void on_drained() override { pipe_->note_sent(); }

 private:
  void send_output() {
    BrowserPipe::Output output = pipe_->take_output();
    if (!output.bytes.empty()) {
      socket_.send_binary(std::move(output.bytes));
    }
    if (output.close_reason) {
      socket_.close(*output.close_reason);
    }
  }

  Socket& socket_;
  std::shared_ptr<BrowserPipe> pipe_;
};

}  // namespace

BrowserSessions::BrowserSessions(daemon::Loop& players_loop, daemon::Loop& web_loop,
                                 daemon::Limiter& limiter, daemon::LinkUserFactory answer)
    : players_loop_(players_loop),
      web_loop_(web_loop),
      limiter_(limiter),
      answer_(std::move(answer)) {}

std::unique_ptr<SocketUser> BrowserSessions::connect(Socket& socket, const daemon::Caller& caller) {
  const auto pipe = std::make_shared<BrowserPipe>(players_loop_, web_loop_);
  // Tasks run in order, so the link is listening before the socket's first notification.
  players_loop_.post([this, pipe, caller] { admit(pipe, caller); });
  return std::make_unique<TerminalSocket>(socket, pipe);
}

void BrowserSessions::admit(const std::shared_ptr<BrowserPipe>& pipe,
                            const daemon::Caller& caller) {
  const std::uint64_t id = next_id_++;
  BrowserLink& link = links_.try_emplace(id, pipe, [this, id] { links_.erase(id); }).first->second;
  link.admit(limiter_, answer_, caller);
}

}  // namespace gloam::web
