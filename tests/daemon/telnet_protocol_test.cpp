#include "daemon/connections/telnet/telnet_protocol.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {

using namespace std::string_literals;

TEST_CASE("a telnet client's answers are read however they are split") {
  const std::string bytes =
      "a\xff\xfb\x18\xff\xfb\x27\xff\xfb\x1f\xff\xfa\x1f\x00\xff\xff\x00\x28\xff\xf0"
      "\xff\xfa\x18\x00XTERM\xff\xf0\xff\xff\xff\xf1"
      "\xff\xfa\x27\x00\x03LC_ALL\x01"
      "C.UTF-8\x03LANG\x01"
      "C\x00USER\x01n:\x02\x01p\xff\xf0z"s;
  for (std::size_t cut = 0; cut < bytes.size(); ++cut) {
    TelnetProtocol telnet;
    telnet.take_output();
    const std::string typed = telnet.receive(bytes.substr(0, cut));
    CHECK(typed + telnet.receive(bytes.substr(cut)) == "a\xffz");
    CHECK(telnet.take_output() == "\xff\xfa\x18\x01\xff\xf0\xff\xfa\x27\x01\xff\xf0");
    CHECK(telnet.has_answered());
    CHECK(telnet.terminal().name == "xterm");
    CHECK(telnet.terminal().size == protocol::Size{255, 40});
    CHECK(telnet.terminal().has_unicode);
    CHECK(telnet.variable("USER") == "n:\x01p");
  }
}

TEST_CASE("telnet refuses other options, and answers no answer") {
  TelnetProtocol telnet;
  telnet.take_output();
  telnet.receive("\xff\xfd\x56\xff\xfb\x22\xff\xfc\x22\xff\xfd\x01\xff\xfd\x01");
  CHECK(telnet.take_output() == "\xff\xfc\x56\xff\xfe\x22");
  telnet.receive("\xff\xfc\x18\xff\xfc\x1f\xff\xfc\x27");
  CHECK(telnet.take_output().empty());
  CHECK(telnet.has_answered());
  CHECK(TelnetProtocol::escaped("\xffz\xff") == "\xff\xffz\xff\xff");
}

TEST_CASE("compression, or a subnegotiation without an end, breaks a telnet connection") {
  TelnetProtocol telnet;
  const std::string bytes =
      GENERATE("\xff\xfa\x56\xff\xf0"s,
               "\xff\xfa\x18" + std::string(TelnetProtocol::most_subnegotiation_bytes, 'x'));
  CHECK(telnet.receive('a' + bytes + "\xff\xf0z") == "a");
  CHECK(telnet.is_broken());
}

}  // namespace gloam::daemon
