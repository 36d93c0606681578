#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "daemon/base/system/allowance.hpp"
#include "daemon/base/system/peer.hpp"
#include "daemon/limits/limiter.hpp"

namespace gloam::daemon {

TEST_CASE("an allowance gives a period's count at once and then keeps to its rate") {
  using namespace std::chrono_literals;
  const Rate rate{3, 60s};
  const auto start = Allowance::Clock::now();
  Allowance allowance;
  for (int count = 0; count < 3; ++count) {
    CHECK(allowance.wait(rate, start) == 0s);
    allowance.spend(rate, start);
  }
  CHECK(allowance.wait(rate, start) == 20s);
  CHECK(allowance.wait(rate, start + 20s) == 0s);
  CHECK_FALSE(allowance.is_whole(start + 59s));
  CHECK(allowance.is_whole(start + 60s));
}

TEST_CASE("the addresses of one IPv6 network share the places and allowances of four") {
  Limits limits;
  limits.exports = 8;
  limits.registrations_per_hour = 1;
  Limiter limiter(limits);
  const auto in_network = [](int network, int subnet) {
    return Peer::parse(fmt::format("2001:db8:{}:{}::2", network, subnet)).value();
  };
  std::vector<Limiter::Ticket> held;
  for (int subnet = 0; subnet < 4; ++subnet) {
    held.push_back(limiter.admit_export(in_network(7, subnet)));
    limiter.count_registration(in_network(7, subnet));
  }
  CHECK_THROWS_AS(limiter.admit_export(in_network(7, 4)), LimitReached);
  CHECK_THROWS_AS(limiter.count_registration(in_network(7, 4)), LimitReached);
  CHECK(limiter.admit_export(in_network(8, 0)));
  CHECK_NOTHROW(limiter.count_registration(in_network(8, 0)));
}

TEST_CASE("a range holds its own addresses and no others") {
  const auto holds = [](const char* range, const char* address) {
    return AddressRange::parse(range).value().contains(Peer::parse(address).value());
  };
  CHECK(holds("192.0.2.128/25", "192.0.2.255"));
  CHECK_FALSE(holds("192.0.2.128/25", "192.0.2.127"));
  CHECK(holds("192.0.2.7", "::ffff:192.0.2.7"));
  CHECK(holds("2001:db8::/33", "2001:db8:7fff::1"));
  CHECK_FALSE(holds("2001:db8::/33", "2001:db8:8000::1"));
  CHECK_FALSE(holds("0.0.0.0/0", "2001:db8::1"));
  for (const char* const wrong : {"192.0.2", "192.0.2.0/33", "::/129", "192.0.2.0/", "ada"}) {
    CHECK_FALSE(AddressRange::parse(wrong));
  }
  CHECK(Peer::parse("2001:db8::1:2")->address_group() ==
        Peer::parse("2001:db8::9")->address_group());
  CHECK(Peer::parse("::1")->is_loopback());
}

}  // namespace gloam::daemon
