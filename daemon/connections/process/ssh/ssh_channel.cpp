#include "daemon/connections/process/ssh/ssh_channel.hpp"

#include <libssh/server.h>

#include <cstring>
#include <utility>

namespace gloam::daemon {
namespace {

// libssh 0.10 subtracts 10 from the client's largest packet, and writes for ever if that leaves
// nothing. The field has no accessor, so the layout is confirmed by the window, two fields before.
bool has_tiny_packets(ssh_channel channel) {
  const auto field_at = [&](std::size_t offset) {
    std::uint32_t value = 0;
    std::memcpy(&value, reinterpret_cast<const char*>(channel) + offset, sizeof value);
    return value;
  };
  return field_at(28) == ssh_channel_window_size(channel) && field_at(36) < 256;
}

SshChannel& channel_of(void* self) { return *static_cast<SshChannel*>(self); }

}  // namespace

SshChannel::SshChannel(ssh_channel channel, LinkReporter link, std::function<void()> wake)
    : channel_(channel), link_(std::move(link)), wake_(std::move(wake)) {
  install_callbacks();
}

SshChannel::~SshChannel() {
  // libssh keeps the channel, and would call back, until the client has closed it too.
  ssh_remove_channel_callbacks(channel_, &callbacks_);
  ssh_channel_free(channel_);
}

void SshChannel::install_callbacks() {
  ssh_callbacks_init(&callbacks_);
  callbacks_.userdata = this;
  callbacks_.channel_data_function = [](ssh_session, ssh_channel, void* data, std::uint32_t size,
                                        int, void* self) {
    channel_of(self).note_data({static_cast<const char*>(data), size});
    return static_cast<int>(size);
  };
  callbacks_.channel_eof_function = [](ssh_session, ssh_channel, void* self) {
    channel_of(self).has_seen_eof_ = true;
    channel_of(self).note_data("");
  };
  callbacks_.channel_close_function = [](ssh_session, ssh_channel, void* self) {
    channel_of(self).is_finished_ = true;
    channel_of(self).wake_();
  };
  callbacks_.channel_pty_window_change_function = [](ssh_session, ssh_channel, int columns,
                                                     int rows, int, int, void* self) {
    channel_of(self).new_size_ = protocol::drawable_size(columns, rows);
    channel_of(self).wake_();
    return 0;
  };
  callbacks_.channel_env_request_function = [](ssh_session, ssh_channel, const char* name,
                                               const char* value, void* self) {
    const std::string_view variable = name;
    if ((variable == "LC_ALL" || variable == "LC_CTYPE" || variable == "LANG") && *value != 0) {
      channel_of(self).locale_variables_[name] = std::string_view(value).substr(0, 64);
    } else if (variable == "DGLAUTH") {
      channel_of(self).request_.note_automatic_login(value);
    }
    return 0;
  };
  callbacks_.channel_shell_request_function = [](ssh_session, ssh_channel, void* self) {
    return channel_of(self).note_request("");
  };
  callbacks_.channel_exec_request_function = [](ssh_session, ssh_channel, const char* command,
                                                void* self) {
    return channel_of(self).note_request(command);
  };
  ssh_set_channel_callbacks(channel_, &callbacks_);
}

bool SshChannel::note_terminal(const PtyRequest& request) {
  if (request.channel != channel_) {
    return false;
  }
  request_.terminal = request.terminal;
  return true;
}

int SshChannel::note_request(const char* command) {
  if (std::exchange(is_requested_, true)) {
    return 1;
  }
  request_.command = std::string_view(command).substr(0, most_command_bytes + 1);
  wake_();
  return 0;
}

// libssh does not hold a client to the window that it was given. Twice the server's limit is kept,
// so that the server sees the flood although it reads meanwhile.
void SshChannel::note_data(std::string_view bytes) {
  inbox_ += bytes.substr(0, 2 * most_unread_bytes - inbox_.size());
  wake_();
}

void SshChannel::hear(const ConnectionMessage& message) {
  if (message.kind == ConnectionMessage::Kind::output) {
    outbox_ += message.texts.at(0);
    link_.note_output(message);
  } else {
    exit_status_ = static_cast<int>(message.numbers.at(0));
    complaint_ = message.texts.at(0);
  }
}

void SshChannel::report_end() {
  if (is_finished_) {
    link_.close();
  }
}

void SshChannel::report_news() {
  if (is_requested_ && !is_finished_ && !link_.is_open()) {
    start();
  }
  if (is_finished_ || !link_.is_open()) {
    return;
  }
  if (new_size_) {
    link_.resize(*std::exchange(new_size_, std::nullopt));
  }
  link_.pass_input(std::exchange(inbox_, {}), has_seen_eof_);
}

void SshChannel::start() {
  if (has_tiny_packets(channel_)) {
    is_finished_ = true;
    return;
  }
  // A locale that the client sent overrides the terminal's mode.
  if (request_.terminal && !locale_variables_.empty()) {
    request_.terminal->has_unicode = wants_unicode(
        locale_variables_["LC_ALL"], locale_variables_["LC_CTYPE"], locale_variables_["LANG"]);
  }
  link_.open(request_);
}

bool SshChannel::flush() {
  constexpr int most_pieces = 8;
  if (is_finished_) {
    return false;
  }
  const bool had_backlog = !outbox_.empty();
  int pieces = 0;
  while (pieces < most_pieces &&
         (outbox_.empty() ? send_piece(complaint_, true) : send_piece(outbox_, false))) {
    ++pieces;
  }
  if (outbox_.empty() && complaint_.empty() && exit_status_) {
    ssh_channel_request_send_exit_status(channel_, *exit_status_);
    ssh_channel_send_eof(channel_);
    ssh_channel_close(channel_);
    is_finished_ = true;
  } else if (had_backlog && outbox_.empty()) {
    outbox_.shrink_to_fit();
    link_.note_all_sent();
  }
  return pieces == most_pieces || is_finished_;
}

// libssh would buffer without limit, so it gets more only when it has sent all that it has.
bool SshChannel::send_piece(std::string& bytes, bool is_error) {
  constexpr std::size_t most_piece_bytes = 4096;
  const auto size = static_cast<std::uint32_t>(
      std::min({bytes.size(), most_piece_bytes, std::size_t{ssh_channel_window_size(channel_)}}));
  if (size == 0 || (ssh_get_status(ssh_channel_get_session(channel_)) & SSH_WRITE_PENDING) != 0) {
    return false;
  }
  // libssh accepts no bytes during a key exchange.
  const int sent = is_error ? ssh_channel_write_stderr(channel_, bytes.data(), size)
                            : ssh_channel_write(channel_, bytes.data(), size);
  is_finished_ = is_finished_ || sent == SSH_ERROR;
  bytes.erase(0, std::max(sent, 0));
  return sent > 0;
}

}  // namespace gloam::daemon
