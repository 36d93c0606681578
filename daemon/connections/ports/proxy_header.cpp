#include "daemon/connections/ports/proxy_header.hpp"

#include <cstring>
#include <vector>

namespace gloam::daemon {
namespace {

constexpr std::string_view proxy_text_signature = "PROXY ";
constexpr std::string_view proxy_binary_signature{"\r\n\r\n\0\r\nQUIT\n", 12};

bool may_begin_with(std::string_view bytes, std::string_view signature) {
  return signature.starts_with(bytes.substr(0, signature.size()));
}

/// Two spaces in a row make an empty field.
std::vector<std::string_view> fields_of_proxy_line(std::string_view line) {
  std::vector<std::string_view> fields;
  for (std::size_t space = line.find(' '); space != std::string_view::npos;
       space = line.find(' ')) {
    fields.push_back(line.substr(0, space));
    line.remove_prefix(space + 1);
  }
  fields.push_back(line);
  return fields;
}

bool is_proxied_port(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos &&
         (text.size() == 1 || text.front() != '0') &&
         (text.size() < 5 || (text.size() == 5 && text <= "65535"));
}

Peer proxied_address(std::string_view text, bool is_ipv6) {
  const auto peer = Peer::parse(std::string(text));
  const bool has_colon = text.find(':') != std::string_view::npos;
  if (!peer || has_colon != is_ipv6 || text.find('\0') != std::string_view::npos) {
    throw BadProxyHeader("its PROXY line has a bad address");
  }
  return *peer;
}

std::optional<ProxyHeader> parse_proxy_line(std::string_view bytes) {
  constexpr std::size_t most_bytes = 107;
  const std::size_t end = bytes.substr(0, most_bytes).find("\r\n");
  if (end == std::string_view::npos) {
    if (bytes.size() >= most_bytes) {
      throw BadProxyHeader("its PROXY line does not end within 107 bytes");
    }
    return std::nullopt;
  }
  const auto fields = fields_of_proxy_line(bytes.substr(0, end));
  const std::string_view family = fields.at(1);
  if (family == "UNKNOWN") {
    return ProxyHeader{.size = end + 2};
  }
  if (fields.size() != 6 || (family != "TCP4" && family != "TCP6") || !is_proxied_port(fields[4]) ||
      !is_proxied_port(fields[5])) {
    throw BadProxyHeader("its PROXY line is not TCP4 or TCP6, two addresses and two ports");
  }
  proxied_address(fields[3], family == "TCP6");
  return ProxyHeader{.size = end + 2, .client = proxied_address(fields[2], family == "TCP6")};
}

/// Whatever follows the addresses is optional, and skipped.
std::optional<Peer> client_in_proxy_block(int family_and_transport, std::string_view block) {
  constexpr int tcp_over_ipv4 = 0x11;
  constexpr int tcp_over_ipv6 = 0x21;
  if (family_and_transport >> 4 > 3 || (family_and_transport & 0xf) > 2) {
    throw BadProxyHeader("its PROXY header has an unknown family or transport");
  }
  if (family_and_transport != tcp_over_ipv4 && family_and_transport != tcp_over_ipv6) {
    return std::nullopt;
  }
  const std::size_t address_size = family_and_transport == tcp_over_ipv4 ? 4 : 16;
  if (block.size() < 2 * address_size + 4) {
    throw BadProxyHeader("its PROXY header is too short for its addresses");
  }
  Peer peer = Peer::parse("0.0.0.0").value();
  std::memcpy(&peer.bytes[peer.bytes.size() - address_size], block.data(), address_size);
  return peer;
}

std::optional<ProxyHeader> parse_proxy_block(std::string_view bytes) {
  constexpr std::size_t fixed_size = 16;
  constexpr int local_command = 0x20;
  constexpr int proxy_command = 0x21;
  if (bytes.size() < fixed_size) {
    return std::nullopt;
  }
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
  if (byte(12) != local_command && byte(12) != proxy_command) {
    throw BadProxyHeader("its PROXY header has an unknown version or command");
  }
  const std::size_t size = fixed_size + 256 * std::size_t{byte(14)} + byte(15);
  if (size > most_proxy_header_bytes) {
    throw BadProxyHeader("its PROXY header is longer than " +
                         std::to_string(most_proxy_header_bytes) + " bytes");
  }
  if (bytes.size() < size) {
    return std::nullopt;
  }
  if (byte(12) == local_command) {
    return ProxyHeader{.size = size};
  }
  return ProxyHeader{
      .size = size,
      .client = client_in_proxy_block(byte(13), bytes.substr(fixed_size, size - fixed_size))};
}

}  // namespace

std::optional<ProxyHeader> parse_proxy_header(std::string_view bytes) {
  if (may_begin_with(bytes, proxy_text_signature)) {
    return parse_proxy_line(bytes);
  }
  if (may_begin_with(bytes, proxy_binary_signature)) {
    return parse_proxy_block(bytes);
  }
  throw BadProxyHeader("it did not begin with a PROXY header");
}

}  // namespace gloam::daemon
