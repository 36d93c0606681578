#include "daemon/connections/ports/proxy_header.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {
namespace {

using namespace std::string_literals;

std::string proxy_block(int command, int family, const std::string& rest) {
  return "\r\n\r\n\0\r\nQUIT\n"s + static_cast<char>(command) + static_cast<char>(family) +
         static_cast<char>(rest.size() / 256) + static_cast<char>(rest.size() % 256) + rest;
}

std::string ipv4_endpoints() { return "\xc0\x00\x02\x07\x0a\x00\x00\x01\xdc\x04\x00\x16"s; }

}  // namespace

TEST_CASE("a PROXY header is read once it is whole and what follows is left") {
  const auto [header, client] = GENERATE(table<std::string, std::string>({
      {"PROXY TCP4 192.0.2.7 10.0.0.1 65535 0\r\n", "192.0.2.7"},
      {"PROXY TCP6 2001:DB8::7 ::1 56324 22\r\n", "2001:db8::7"},
      {"PROXY TCP6 ::ffff:192.0.2.7 ::1 56324 22\r\n", "192.0.2.7"},
      {"PROXY UNKNOWN\r\n", ""},
      {"PROXY UNKNOWN " + std::string(91, 'f') + "\r\n", ""},
      {proxy_block(0x21, 0x11, ipv4_endpoints()), "192.0.2.7"},
      {proxy_block(0x21, 0x11, ipv4_endpoints() + "\x04\x01\x2c" + std::string(300, '\0')),
       "192.0.2.7"},
      {proxy_block(0x21, 0x21,
                   "\x20\x01\x0d\xb8" + std::string(11, '\0') + '\x07' + std::string(20, '\x01')),
       "2001:db8::7"},
      {proxy_block(0x20, 0x00, ""), ""},
      {proxy_block(0x20, 0x11, ipv4_endpoints()), ""},
      {proxy_block(0x21, 0x00, ""), ""},
      {proxy_block(0x21, 0x31, std::string(216, '/')), ""},
  }));
  CAPTURE(header);
  for (std::size_t size = 0; size < header.size(); ++size) {
    REQUIRE_FALSE(parse_proxy_header(header.substr(0, size)));
  }
  for (const char* const rest : {"", "SSH-2.0-client\r\n"}) {
    const ProxyHeader parsed = parse_proxy_header(header + rest).value();
    CHECK(parsed.size == header.size());
    CHECK((parsed.client ? parsed.client->text() : "") == client);
  }
}

TEST_CASE("what is not exactly a PROXY header is refused") {
  const std::string bytes = GENERATE(values<std::string>({
      "S",
      "GET / HTTP/1.1\r\n",
      "proxy UNKNOWN\r\n",
      "PROXY\r\n",
      "PROXY \r\n",
      "\r\n\r\nx",
      "PROXY UDP4 192.0.2.7 10.0.0.1 1 2\r\n",
      "PROXY TCP4 192.0.2.7 10.0.0.1 1\r\n",
      "PROXY TCP4 192.0.2.7 10.0.0.1 1 2 \r\n",
      "PROXY TCP4  192.0.2.7 10.0.0.1 1 2\r\n",
      "PROXY TCP4 192.0.2.07 10.0.0.1 1 2\r\n",
      "PROXY TCP4 192.0.2.7\0x 10.0.0.1 1 2\r\n"s,
      "PROXY TCP4 192.0.2.7 ::1 1 2\r\n",
      "PROXY TCP6 192.0.2.7 10.0.0.1 1 2\r\n",
      "PROXY TCP4 192.0.2.7 10.0.0.1 65536 2\r\n",
      "PROXY TCP4 192.0.2.7 10.0.0.1 01 2\r\n",
      "PROXY TCP4 192.0.2.7 10.0.0.1 1 2\nSSH\r\n",
      "PROXY UNKNOWN " + std::string(92, 'f') + "\r\n",
      proxy_block(0x11, 0x11, ipv4_endpoints()),
      proxy_block(0x22, 0x11, ipv4_endpoints()),
      proxy_block(0x21, 0x41, ipv4_endpoints()),
      proxy_block(0x21, 0x13, ipv4_endpoints()),
      proxy_block(0x21, 0x21, ipv4_endpoints()),
      proxy_block(0x21, 0x11, ipv4_endpoints().substr(1)),
      proxy_block(0x20, 0x00, std::string(most_proxy_header_bytes, 'x')).substr(0, 16),
  }));
  CAPTURE(bytes);
  CHECK_THROWS_AS(parse_proxy_header(bytes), BadProxyHeader);
}

}  // namespace gloam::daemon
