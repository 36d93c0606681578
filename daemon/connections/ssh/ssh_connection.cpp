#include "daemon/connections/ssh/ssh_connection.hpp"

#include <libssh/server.h>

#include <algorithm>

#include "daemon/base/system/logging.hpp"

namespace gloam::daemon {

SshConnection::SshConnection(const SshContext& context, AcceptedConnection arrival,
                             SshSession session, Task on_closed)
    : context_(context),
      arrival_(std::move(arrival)),
      session_(std::move(session)),
      login_(session_.get(), context.login, arrival_.peer,
             [this] {
               disconnect_watch_.cancel();
               take_turn(true);
             }),
      on_closed_(std::move(on_closed)),
      watch_(context.loop, arrival_.socket.get()),
      deadline_(context.loop),
      disconnect_watch_(context.loop),
      loop_share_(context.login.limiter.loop_share(arrival_.peer)),
      share_timer_(context.loop) {
  ssh_set_blocking(session_.get(), 0);
  context.loop.post(lifetime_.guard([this] { take_turn(true); }));
}

SshConnection::~SshConnection() {
  // Freeing a channel can make libssh read, and so try to open another.
  callbacks_.channel_open_request_session_function = nullptr;
  ssh_set_message_callback(session_.get(), nullptr, nullptr);
  is_turn_posted_ = true;
  channels_.clear();
  if (event_) {
    ssh_event_remove_session(event_.get(), session_.get());
  }
}

void SshConnection::bar_channels(const std::string& name) {
  if (const auto& account = login_.caller().account; account && account->name == name) {
    is_barred_ = true;
    channels_.remove_if([](const SshChannel& channel) { return !channel.has_started(); });
  }
}

void SshConnection::revoke_login(const std::string& name) {
  const auto& account = login_.caller().account;
  if (account && account->name == name && !std::exchange(is_revoked_, true)) {
    channels_.remove_if([](const SshChannel& channel) { return !channel.has_started(); });
    deadline_.start(std::chrono::seconds(3), [this] { close(); });
  }
}

void SshConnection::take_turn(bool is_socket_ready) {
  if (is_awaiting_share_) {
    return;
  }
  if (const auto wait = loop_share_->wait(); wait.count() > 0) {
    is_awaiting_share_ = true;
    share_timer_.start(wait, [this] {
      is_awaiting_share_ = false;
      take_turn(true);
    });
    return;
  }
  const std::shared_ptr<LoopShare> share = loop_share_;  // `serve` may destroy this.
  const LoopShare::Charge charge(*share);
  serve(is_socket_ready);
}

void SshConnection::serve(bool is_socket_ready) {
  bool is_open = false;
  try {
    // Whatever the client's bytes cause is handled in this turn, so no other turn is posted.
    const bool was_posted = std::exchange(is_turn_posted_, true);
    is_open = !is_socket_ready || receive();
    is_turn_posted_ = was_posted;
    if (is_open) {
      serve_channels();
    }
  } catch (const std::exception& error) {
    log_warning(std::string("an SSH connection failed: ") + error.what());
    is_open = false;
  }
  const int status = ssh_get_status(session_.get());
  if (!is_open || (status & (SSH_CLOSED | SSH_CLOSED_ERROR)) != 0) {
    close();
    return;
  }

  if (!is_revoked_) {
    update_deadline();
  }

  if (login_.state() == SshLogin::State::checking) {
    disconnect_watch_.start(arrival_.socket.get(), [this] { close(); });
    return;
  }
  // A client that does not read is not read from either, or replies to it would pile up.
  if ((status & SSH_WRITE_PENDING) != 0) {
    watch_.when_writable([this] { take_turn(true); });
  } else {
    watch_.when_readable([this] { take_turn(true); });
  }
}

void SshConnection::update_deadline() {
  const bool is_needed = std::ranges::none_of(channels_, &SshChannel::has_started);
  if (std::exchange(has_deadline_, is_needed) == is_needed) {
    return;
  }
  if (is_needed) {
    deadline_.start(std::chrono::seconds(context_.login.limiter.limits().handshake_seconds),
                    [this] { close(); });
  } else {
    deadline_.cancel();
  }
}

bool SshConnection::receive() {
  if (!event_) {
    const int result = ssh_handle_key_exchange(session_.get());
    if (result != SSH_OK) {
      return result == SSH_AGAIN;
    }
    event_.reset(ssh_event_new());
    if (!event_ || ssh_event_add_session(event_.get(), session_.get()) != SSH_OK) {
      return false;
    }
  }
  login_.advance();
  if (login_.state() == SshLogin::State::refused) {
    ssh_blocking_flush(session_.get(), 0);
    return false;
  }
  if (login_.state() != SshLogin::State::accepted) {
    return true;
  }
  if (callbacks_.size == 0) {
    open_for_channels();
  }
  return ssh_event_dopoll(event_.get(), 0) != SSH_ERROR;
}

void SshConnection::serve_channels() {
  for (SshChannel& channel : channels_) {
    channel.dispatch(context_.answer);
    if (channel.flush()) {
      wake();
    }
  }
  channels_.remove_if([](const SshChannel& channel) { return channel.is_finished(); });
}

void SshConnection::open_for_channels() {
  ssh_callbacks_init(&callbacks_);
  callbacks_.userdata = this;
  callbacks_.channel_open_request_session_function = [](ssh_session, void* self) {
    return static_cast<SshConnection*>(self)->add_channel();
  };
  ssh_set_server_callbacks(session_.get(), &callbacks_);
  // This gets the messages that no other callback takes. Returning 1 refuses the request.
  ssh_set_message_callback(
      session_.get(),
      [](ssh_session, ssh_message message, void* self) {
        return static_cast<SshConnection*>(self)->grant_terminal(message) ? 0 : 1;
      },
      this);
}

bool SshConnection::grant_terminal(ssh_message message) {
  const auto request = pty_request_in(message);
  if (!request || std::ranges::none_of(channels_, [&](SshChannel& channel) {
        return channel.note_terminal(*request);
      })) {
    return false;
  }
  ssh_message_channel_request_reply_success(message);
  return true;
}

ssh_channel SshConnection::add_channel() {
  constexpr int most_channels = 4;
  // Channels that the client has just closed stay in the list until its bytes have been read.
  const auto open_count = std::ranges::count(channels_, false, &SshChannel::is_finished);
  ssh_channel channel = open_count < most_channels && std::ssize(channels_) < 16 * most_channels &&
                                !is_revoked_ && !is_barred_
                            ? ssh_channel_new(session_.get())
                            : nullptr;
  if (channel != nullptr) {
    channels_.emplace_back(channel, login_.caller(), [this] { wake(); });
  }
  return channel;
}

void SshConnection::wake() {
  if (!std::exchange(is_turn_posted_, true)) {
    context_.loop.post(lifetime_.guard([this] {
      is_turn_posted_ = false;
      take_turn(false);
    }));
  }
}

void SshConnection::close() { Task{on_closed_}(); }

}  // namespace gloam::daemon
