#include "daemon/connections/server/terminal_server.hpp"

#include <sys/socket.h>

namespace gloam::daemon {
namespace {

// A version line and SSH_MSG_DISCONNECT in the clear (RFC 4253, sections 6 and 11.1), which clients
// show. A client that is being refused gets no process and no key exchange.
std::string disconnection(const std::string& refusal) {
  const auto word = [](std::size_t value) {
    return std::string{'\0', '\0', static_cast<char>(value >> 8), static_cast<char>(value)};
  };
  constexpr int by_application = 11;
  const std::string text = "gloam: " + refusal;
  const std::string payload = '\1' + word(by_application) + word(text.size()) + text + word(0);
  const std::size_t padding = 4 + (8 - (5 + payload.size() + 4) % 8) % 8;
  return "SSH-2.0-Gloam\r\n" + word(1 + payload.size() + padding) + static_cast<char>(padding) +
         payload + std::string(padding, '\0');
}

std::string refusal_line(const std::string& refusal) { return "gloam: " + refusal + "\r\n"; }

}  // namespace

void TerminalServer::listen(ClientProtocol protocol, Port port) {
  listeners_.emplace_back(
      context_.workers.loop(), context_.limiter, std::move(port),
      [this, protocol](AcceptedConnection arrival) {
        add(protocol, std::move(arrival), protocol == ClientProtocol::ssh);
      },
      protocol == ClientProtocol::ssh ? disconnection : refusal_line);
}

void TerminalServer::add_browser(Descriptor channel, const Peer& peer, bool is_encrypted) {
  try {
    Limiter::Ticket ticket = context_.limiter.admit_connection(peer);
    add(ClientProtocol::browser, {std::move(channel), peer, std::move(ticket)}, is_encrypted);
  } catch (const Refusal& refusal) {
    const std::string frame =
        ConnectionMessage{ConnectionMessage::Kind::close, 0, {1}, {refusal_line(refusal.what())}}
            .framed();
    send(channel.get(), frame.data(), frame.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  }
}

void TerminalServer::add(ClientProtocol protocol, AcceptedConnection arrival, bool is_encrypted) {
  const std::uint64_t id = next_id_++;
  connections_.try_emplace(id, context_, protocol, std::move(arrival), is_encrypted,
                           [this, id] { connections_.erase(id); });
}

std::int64_t TerminalServer::connection_count(ClientProtocol protocol) const {
  return std::ranges::count(connections_, protocol,
                            [](const auto& entry) { return entry.second.protocol(); });
}

void TerminalServer::revoke_logins(const std::string& name) {
  for (auto& [id, connection] : connections_) {
    connection.revoke_login(name);
  }
}

void TerminalServer::bar_channels(const std::string& name) {
  for (auto& [id, connection] : connections_) {
    connection.bar_channels(name);
  }
}

}  // namespace gloam::daemon
