#include "web-scoreboard/play/terminal_socket.hpp"

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/bytes.hpp"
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

}  // namespace

TerminalSocket::TerminalSocket(daemon::Loop& loop, Socket& socket, daemon::Descriptor channel,
                               protocol::Size size)
    : socket_(socket),
      channel_(loop, std::move(channel), [this] { serve_channel(); }),
      link_(
          [this](const daemon::ConnectionMessage& message) {
            channel_.unsent() += message.framed();
          },
          0) {
  link_.open({daemon::TerminalKind{.name = "xterm-256color", .size = size, .has_unicode = true}});
  send();
  channel_.await_more();
}

void TerminalSocket::on_message(std::string_view bytes, bool is_text) {
  if (is_closed_) {
    return;
  }
  if (is_text) {
    link_.resize(terminal_size_in(bytes));
  } else {
    link_.pass_input(bytes, false);
  }
  send();
}

void TerminalSocket::on_drained() {
  link_.note_all_sent();
  send();
}

void TerminalSocket::serve_channel() {
  const bool is_open = channel_.receive();
  std::string output;
  std::optional<std::string> complaint;
  while (const auto message = channel_.take()) {
    if (message->kind == daemon::ConnectionMessage::Kind::output) {
      link_.note_output(*message);
      output += message->texts.at(0);
    } else if (message->kind == daemon::ConnectionMessage::Kind::close) {
      complaint = message->texts.at(0);
    }
  }
  if (!output.empty() && !is_closed_) {
    socket_.send_binary(std::move(output));
  }
  if (complaint || !is_open) {
    close(complaint.value_or("gloam: the server has closed the connection; any game is saved\r\n"));
  } else {
    send();
    channel_.await_more();
  }
}

void TerminalSocket::send() {
  try {
    channel_.send();
  } catch (const protocol::FormatError&) {
    close(daemon::flood_message);
  }
}

// The terminal shows the whole complaint, and the page shows as much as fits in a close reason.
void TerminalSocket::close(std::string_view complaint) {
  if (std::exchange(is_closed_, true)) {
    return;
  }
  if (!complaint.empty()) {
    socket_.send_binary(std::string(complaint));
  }
  constexpr std::string_view speaker = "gloam: ";
  const std::string words(daemon::trimmed(complaint));
  const std::string reason = words.substr(words.starts_with(speaker) ? speaker.size() : 0);
  socket_.close(reason.empty() || reason.ends_with('.') ? reason : daemon::as_sentence(reason));
}

}  // namespace gloam::web
