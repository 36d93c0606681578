#include "daemon/connections/server/remote_link.hpp"

#include <utility>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

void RemoteLink::open(const ConnectionMessage& message, Caller caller,
                      const LinkUserFactory& answer, bool is_browser) {
  const auto& [kind, link, numbers, texts] = message;
  has_terminal_ = numbers[0] != 0;
  if (has_terminal_) {
    caller.terminal = {safe_terminal_name(texts[0]),
                       protocol::drawable_size(numbers[1], numbers[2]), numbers[3] != 0};
  }
  caller.command = texts[1];
  if (!is_browser) {
    caller.automatic_login = texts[2].substr(0, 512);
  } else if (has_terminal_ && !texts[2].empty()) {
    caller.page = protocol::Fields::decode(texts[2]);
    caller.terminal->is_page = is_page_ = true;
  }
  if (caller.command.find('\0') != std::string::npos) {
    throw protocol::FormatError("it sent a command with a null byte");
  }
  if (caller.command.size() > most_command_bytes) {
    close(2, "gloam: the command is longer than 1024 bytes\r\n");
  } else {
    user_ = answer(*this, caller);
  }
}

void RemoteLink::hear(const ConnectionMessage& message) {
  const auto& [kind, link, numbers, texts] = message;
  if (kind == ConnectionMessage::Kind::sent) {
    if (numbers[0] < bytes_per_report || numbers[0] > unreported_) {
      throw protocol::FormatError("it misreported its output");
    }
    unreported_ -= numbers[0];
  } else if (is_closed_ || !user_) {
    return;
  } else if (kind == ConnectionMessage::Kind::resize) {
    user_->on_resize(protocol::drawable_size(numbers[0], numbers[1]));
  } else if (is_page_ &&
             std::chrono::milliseconds(clock_reading() - numbers[1]) > std::chrono::seconds(2)) {
    // The server has stalled. The page dials again, and gets the screen as it is now.
    user_.reset();
    close(2, "");
  } else {
    take_input(texts[0], numbers[0] != 0);
  }
}

// A command has a smaller limit of its own, and says so itself.
void RemoteLink::take_input(std::string_view bytes, bool has_ended) {
  has_seen_end_ = has_seen_end_ || has_ended;
  is_flooded_ = is_flooded_ || inbox_.size() + bytes.size() > most_unread_bytes;
  if (is_flooded_ && has_terminal_) {
    user_.reset();
    close(2, flood_message);
    return;
  }
  if (!is_flooded_) {
    inbox_ += bytes;
  }
  user_->on_input();
}

void RemoteLink::flush(std::string& frames) {
  constexpr std::size_t most_unreported = 4 * most_piece_of_link;
  if (unreported_ < most_unreported) {
    for (const auto& [kind, fields] : std::exchange(unsent_notes_, {})) {
      frames += ConnectionMessage{ConnectionMessage::Kind::note, id_, {}, {kind, fields}}.framed();
      unreported_ += fields.size();
    }
  }
  std::string_view rest = outbox_;
  while (!rest.empty() && unreported_ < most_unreported) {
    const std::string piece(rest.substr(0, most_piece_of_link));
    frames += ConnectionMessage{ConnectionMessage::Kind::output, id_, {}, {piece}}.framed();
    unreported_ += piece.size();
    rest.remove_prefix(piece.size());
  }
  outbox_.erase(0, outbox_.size() - rest.size());
  if (outbox_.empty() && unsent_close_) {
    frames += unsent_close_->framed();
    unsent_close_.reset();
  }
  if (backlog() == 0 && std::exchange(owes_drained_, false)) {
    outbox_.shrink_to_fit();
    if (user_ && !is_closed_) {
      user_->on_drained();
    }
  }
}

std::string RemoteLink::read(std::size_t most) {
  std::string bytes = inbox_.substr(0, most);
  inbox_.erase(0, bytes.size());
  return bytes;
}

void RemoteLink::write(std::string_view bytes) {
  if (!is_closed_ && !bytes.empty()) {
    outbox_ += bytes;
    owes_drained_ = true;
    wake_();
  }
}

void RemoteLink::note(const std::string& kind, const protocol::Fields& fields) {
  if (!is_closed_) {
    unsent_notes_[kind] = fields.encode();
    owes_drained_ = true;
    wake_();
  }
}

// A little output is never reported, so it must not count.
std::size_t RemoteLink::backlog() const {
  return outbox_.size() + (unreported_ < 2 * bytes_per_report ? 0 : unreported_);
}

void RemoteLink::close(int exit_status, std::string_view complaint) {
  if (!std::exchange(is_closed_, true)) {
    unsent_close_ = {ConnectionMessage::Kind::close,
                     id_,
                     {static_cast<std::uint32_t>(exit_status)},
                     {std::string(complaint.substr(0, most_piece_of_link))}};
    wake_();
  }
}

}  // namespace gloam::daemon
