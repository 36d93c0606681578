#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace gloam::daemon {

/// A client's address. An IPv4 address is held in its IPv6 form.
struct Peer {
  static Peer of_socket(int socket);
  static std::optional<Peer> parse(const std::string& text);

  bool is_ipv4() const;
  bool is_loopback() const;
  std::string text() const;
  /// What limits count as one address: an IPv6 client has a whole /64 to choose from.
  std::string address_group() const;
  /// Like `address_group`, but for the IPv6 /48 that one customer may well have.
  std::string network() const;

  std::array<std::uint8_t, 16> bytes{};
};

struct AddressRange {
  /// Parses an address, alone or with `/BITS`.
  static std::optional<AddressRange> parse(const std::string& text);

  bool contains(const Peer& peer) const;

  Peer first;
  int bits = 128;
};

}  // namespace gloam::daemon
