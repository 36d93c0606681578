#include "web-scoreboard/play/porch.hpp"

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

/// The socket's end of a crossing, on the web's loop.
class TerminalSocket : public SocketUser {
 public:
  TerminalSocket(Socket& socket, std::shared_ptr<Crossing> crossing)
      : socket_(socket), crossing_(std::move(crossing)) {
    crossing_->on_output([this] { send_output(); });
  }
  TerminalSocket(const TerminalSocket&) = delete;
  TerminalSocket& operator=(const TerminalSocket&) = delete;
  ~TerminalSocket() override {
    crossing_->on_output(nullptr);
    crossing_->drop();
  }

  void on_message(std::string_view bytes, bool is_text) override {
    if (is_text) {
      crossing_->resize(terminal_size_in(bytes));
    } else {
      crossing_->type(bytes);
    }
  }

  void on_drained() override { crossing_->note_sent(); }

 private:
  void send_output() {
    Crossing::Output output = crossing_->take_output();
    if (!output.bytes.empty()) {
      socket_.send_binary(std::move(output.bytes));
    }
    if (output.close_reason) {
      socket_.close(*output.close_reason);
    }
  }

  Socket& socket_;
  std::shared_ptr<Crossing> crossing_;
};

}  // namespace

Porch::Porch(const daemon::Premises& premises, daemon::Loop& web_loop)
    : players_loop_(premises.loop),
      web_loop_(web_loop),
      gate_(premises.gate),
      answer_(premises.answer) {}

std::unique_ptr<SocketUser> Porch::connect(Socket& socket, const daemon::Caller& caller) {
  const auto crossing = std::make_shared<Crossing>(players_loop_, web_loop_);
  // Tasks run in order, so the link is listening before the socket first rings.
  players_loop_.post([this, crossing, caller] { admit(crossing, caller); });
  return std::make_unique<TerminalSocket>(socket, crossing);
}

void Porch::admit(const std::shared_ptr<Crossing>& crossing, const daemon::Caller& caller) {
  const std::uint64_t id = next_id_++;
  BrowserLink& link =
      links_.try_emplace(id, crossing, [this, id] { links_.erase(id); }).first->second;
  link.admit(gate_, answer_, caller);
}

}  // namespace gloam::web
