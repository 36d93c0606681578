#pragma once

#include <optional>
#include <stdexcept>
#include <string_view>

#include "daemon/base/system/peer.hpp"

namespace gloam::daemon {

/// What a proxy sends before the client's first byte: HAProxy's proxy-protocol.txt, versions 1
/// and 2.
struct ProxyHeader {
  /// The header's length in bytes. What follows it is the client's data.
  std::size_t size = 0;
  /// Empty if the proxy speaks for itself, as in a health check, or does not know.
  std::optional<Peer> client;
};

class BadProxyHeader : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The format allows more, but promises that a header fits in one segment.
constexpr std::size_t most_proxy_header_bytes = 4096;

/// Parses a connection's first bytes. Returns nothing while the header is incomplete, which cannot
/// be so after `most_proxy_header_bytes`. Throws BadProxyHeader.
std::optional<ProxyHeader> parse_proxy_header(std::string_view bytes);

}  // namespace gloam::daemon
