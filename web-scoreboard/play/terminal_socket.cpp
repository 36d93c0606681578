#include "web-scoreboard/play/terminal_socket.hpp"

#include <nlohmann/json.hpp>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

namespace {

protocol::Fields fields_of_page(std::string_view text) {
  constexpr std::size_t most_bytes = 2048;
  const auto json = nlohmann::json::parse(text.size() > most_bytes ? "" : text, nullptr, false);
  if (!json.is_object()) {
    throw HttpError(400, "a page's first message must be a JSON object of up to 2,048 bytes");
  }
  protocol::Fields fields{{"page", "1"}};
  for (const auto& item : json.items()) {
    if (item.value().is_string() && !item.value().get_ref<const std::string&>().empty()) {
      fields.set(item.key(), item.value().get<std::string>());
    }
  }
  return fields;
}

std::string note_json(const std::string& kind, const protocol::Fields& fields) {
  nlohmann::json note{{"note", kind}};
  for (const auto& [name, value] : fields) {
    note[name] = value;
  }
  return note.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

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
                               protocol::Size size, bool is_page)
    : socket_(socket),
      channel_(loop, std::move(channel), [this] { serve_channel(); }),
      link_(
          [this](const daemon::ConnectionMessage& message) {
            channel_.unsent() += message.framed();
          },
          0),
      first_size_(size) {
  if (!is_page) {
    open({});
  }
  send();
  channel_.await_more();
}

void TerminalSocket::open(const protocol::Fields& page) {
  link_.open(
      {.terminal =
           daemon::TerminalKind{.name = "xterm-256color", .size = first_size_, .has_unicode = true},
       .automatic_login = page.encode()});
}

void TerminalSocket::on_message(std::string_view bytes, bool is_text) {
  if (is_closed_) {
    return;
  }
  if (!link_.is_open()) {
    open(fields_of_page(bytes));
  } else if (is_text) {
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
    } else if (message->kind == daemon::ConnectionMessage::Kind::note) {
      link_.note_output(*message);
      socket_.send_text(
          note_json(message->texts.at(0), protocol::Fields::decode(message->texts.at(1))));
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
