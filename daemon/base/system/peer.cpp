#include "daemon/base/system/peer.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <cstring>

#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {
namespace {

constexpr std::array<std::uint8_t, 16> ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr int ipv4_offset = 12;

/// An IPv4 address is not shortened.
std::string ipv6_prefix_text(Peer peer, int byte_count) {
  if (!peer.is_ipv4()) {
    std::fill(peer.bytes.begin() + byte_count, peer.bytes.end(), 0);
  }
  return peer.text();
}

}  // namespace

Peer Peer::of_socket(int socket) {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  getpeername(socket, reinterpret_cast<sockaddr*>(&address), &size);
  Peer peer{ipv4_prefix};
  if (address.ss_family == AF_INET6) {
    std::memcpy(peer.bytes.data(), &reinterpret_cast<sockaddr_in6&>(address).sin6_addr, 16);
  } else {
    std::memcpy(&peer.bytes[ipv4_offset], &reinterpret_cast<sockaddr_in&>(address).sin_addr, 4);
  }
  return peer;
}

std::optional<Peer> Peer::parse(const std::string& text) {
  Peer peer{ipv4_prefix};
  const bool is_valid = inet_pton(AF_INET, text.c_str(), &peer.bytes[ipv4_offset]) == 1 ||
                        inet_pton(AF_INET6, text.c_str(), peer.bytes.data()) == 1;
  return is_valid ? std::optional(peer) : std::nullopt;
}

bool Peer::is_ipv4() const {
  return std::equal(bytes.begin(), bytes.begin() + ipv4_offset, ipv4_prefix.begin());
}

bool Peer::is_loopback() const { return is_ipv4() ? bytes[ipv4_offset] == 127 : text() == "::1"; }

std::string Peer::text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(is_ipv4() ? AF_INET : AF_INET6, &bytes[is_ipv4() ? ipv4_offset : 0], text.data(),
            text.size());
  return text.data();
}

std::string Peer::address_group() const { return ipv6_prefix_text(*this, 8); }

std::string Peer::network() const { return ipv6_prefix_text(*this, 6); }

std::optional<AddressRange> AddressRange::parse(const std::string& text) {
  const std::size_t slash = text.find('/');
  const auto first = Peer::parse(text.substr(0, slash));
  const int most_bits = text.find(':') == std::string::npos ? 32 : 128;
  const auto bits =
      slash == std::string::npos ? most_bits : protocol::parse_integer(text.substr(slash + 1));
  if (!first || !bits || *bits < 0 || *bits > most_bits) {
    return std::nullopt;
  }
  return AddressRange{*first, static_cast<int>(*bits) + 128 - most_bits};
}

bool AddressRange::contains(const Peer& peer) const {
  for (int index = 0; index < 16; ++index) {
    const int mask = 0xff00 >> std::clamp(bits - 8 * index, 0, 8);
    if (((first.bytes[index] ^ peer.bytes[index]) & mask) != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace gloam::daemon
