// Inputs on which a fuzz target once failed.

#include <catch2/catch.hpp>

#include <algorithm>
#include <chrono>

#include "tests/fuzz/targets/rigs/web_client.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "web-scoreboard/http/target.hpp"

namespace gloam::fuzz {

TEST_CASE("an address with another scheme never reaches Boost.URL") {
  web::Request request;
  CHECK_THROWS_WITH(web::read_target("a:?", request), Catch::Contains("must begin with /"));
  CHECK_FALSE(web::Origin::parse("http:?"));
  web::read_target("HTTP://h?a=b", request);
  CHECK(request.query.text("a") == "b");
}

// A close that is blocked ends only at its time limit of ten seconds.
TEST_CASE("a bad frame after a refused message does not block the socket's close") {
  const std::vector<Target> targets = http_targets();
  const Target& frames = *std::ranges::find(targets, "websocket-frames", &Target::name);
  const auto start = std::chrono::steady_clock::now();
  CHECK_FALSE(frames.feed(websocket_frame(Opcode::text, "nonsense") + "\x82xxxxxxx"));
  CHECK(std::chrono::steady_clock::now() - start < std::chrono::seconds(10));
}

}  // namespace gloam::fuzz
