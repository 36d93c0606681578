#include "daemon/connections/process/ssh/ssh_connection.hpp"

#include <libssh/server.h>
#include <poll.h>

#include <algorithm>

namespace gloam::daemon {

SshConnection::SshConnection(ServerChannel& server, int socket, const ConnectionStart& start)
    : server_(server),
      signatures_(server, start),
      session_(accept_ssh_session(socket, start)),
      login_(session_.get(), server, signatures_, start.visitor_logins) {}

SshConnection::~SshConnection() {
  // Freeing a channel can make libssh read, and so try to open another.
  callbacks_.channel_open_request_session_function = nullptr;
  ssh_set_message_callback(session_.get(), nullptr, nullptr);
  channels_.clear();
  if (event_) {
    ssh_event_remove_session(event_.get(), session_.get());
  }
}

void SshConnection::serve() {
  for (bool is_socket_ready = true; !is_socket_ready || receive();) {
    hear_server();
    serve_channels();
    const int status = ssh_get_status(session_.get());
    if ((status & (SSH_CLOSED | SSH_CLOSED_ERROR)) != 0) {
      return;
    }
    // A client that does not read is not read from either, or replies to it would pile up.
    is_socket_ready = server_.wait((status & SSH_WRITE_PENDING) != 0 ? POLLOUT : POLLIN,
                                   has_more_to_do_ ? 0 : -1) != 0;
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

void SshConnection::hear_server() {
  while (const auto message = server_.take()) {
    if (message->kind == ConnectionMessage::Kind::bar) {
      is_barred_ = true;
      channels_.remove_if([](const SshChannel& channel) { return !channel.link().is_open(); });
      continue;
    }
    for (SshChannel& channel : channels_) {
      if (channel.link().id() == message->link) {
        channel.hear(*message);
      }
    }
  }
}

// Ends are reported first, or the server could count too many links. Sending and freeing come last,
// because they can make libssh read.
void SshConnection::serve_channels() {
  has_more_to_do_ = false;
  std::ranges::for_each(channels_, &SshChannel::report_end);
  std::ranges::for_each(channels_, &SshChannel::report_news);
  for (SshChannel& channel : channels_) {
    if (channel.flush()) {
      has_more_to_do_ = true;
    }
  }
  channels_.remove_if(
      [](const SshChannel& channel) { return channel.is_finished() && !channel.link().is_open(); });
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
  // Channels that the client has just closed stay in the list until its bytes have been read.
  const auto open_count = std::ranges::count(channels_, false, &SshChannel::is_finished);
  ssh_channel channel =
      open_count < most_links && std::ssize(channels_) < 16 * most_links && !is_barred_
          ? ssh_channel_new(session_.get())
          : nullptr;
  if (channel != nullptr) {
    channels_.emplace_back(channel, server_.reporter_for(next_link_++),
                           [this] { has_more_to_do_ = true; });
  }
  return channel;
}

}  // namespace gloam::daemon
