#include "daemon/connections/ssh/ssh_channel.hpp"

#include <libssh/server.h>

#include <cstring>
#include <utility>

namespace gloam::daemon {
namespace {

constexpr std::size_t most_command_bytes = 1024;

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

SshChannel::SshChannel(ssh_channel channel, Caller caller, Task wake)
    : channel_(channel), wake_(std::move(wake)), caller_(std::move(caller)) {
  install_callbacks();
}

SshChannel::~SshChannel() {
  user_.reset();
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
      channel_of(self).caller_.note_automatic_login(value);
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
  caller_.terminal = request.terminal;
  return true;
}

int SshChannel::note_request(const char* command) {
  if (std::exchange(is_requested_, true)) {
    return 1;
  }
  caller_.command = std::string_view(command).substr(0, most_command_bytes + 1);
  wake_();
  return 0;
}

// libssh does not hold a client to the window that it was given.
void SshChannel::note_data(std::string_view bytes) {
  is_flooded_ = is_flooded_ || inbox_.size() + bytes.size() > most_unread_bytes;
  if (!is_flooded_) {
    inbox_ += bytes;
  }
  has_new_input_ = true;
  wake_();
}

void SshChannel::dispatch(const LinkUserFactory& answer) {
  if (is_finished_ || exit_status_ || !is_requested_) {
    return;
  }
  if (!user_) {
    start(answer);
  }
  if (is_flooded_ && caller_.terminal) {
    user_.reset();
    close(2, flood_message);
  }
  if (user_ && new_size_) {
    user_->on_resize(*std::exchange(new_size_, std::nullopt));
  }
  if (user_ && std::exchange(has_new_input_, false)) {
    user_->on_input();
  }
}

void SshChannel::start(const LinkUserFactory& answer) {
  if (has_tiny_packets(channel_)) {
    is_finished_ = true;
    return;
  }
  if (caller_.command.size() > most_command_bytes) {
    close(2, "gloam: the command is longer than 1024 bytes\r\n");
    return;
  }
  // A locale that the client sent overrides the terminal's mode.
  if (caller_.terminal && !locale_variables_.empty()) {
    caller_.terminal->has_unicode = wants_unicode(
        locale_variables_["LC_ALL"], locale_variables_["LC_CTYPE"], locale_variables_["LANG"]);
  }
  user_ = answer(*this, caller_);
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
    if (user_ && !exit_status_) {
      user_->on_drained();
    }
  }
  return pieces == most_pieces;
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

std::string SshChannel::read(std::size_t most) {
  std::string bytes = inbox_.substr(0, most);
  inbox_.erase(0, bytes.size());
  return bytes;
}

void SshChannel::write(std::string_view bytes) {
  if (!exit_status_ && !bytes.empty()) {
    outbox_ += bytes;
    wake_();
  }
}

void SshChannel::close(int exit_status, std::string_view complaint) {
  if (!exit_status_) {
    exit_status_ = exit_status;
    complaint_ = complaint;
    wake_();
  }
}

}  // namespace gloam::daemon
