#include "daemon/accounts/public_keys.hpp"

#include <catch2/catch.hpp>

#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::daemon {
namespace {

struct KeyFiles {
  /// Returns the type and the base64.
  std::string generate(const std::string& type) const {
    REQUIRE(
        test::run({"ssh-keygen", "-t", type, "-N", "", "-C", "", "-f", scratch / type}).status ==
        0);
    const std::string line = test::contents_of(scratch / (type + ".pub"));
    return line.substr(0, line.find_last_not_of(" \n") + 1);
  }

  test::Scratch scratch;
};

}  // namespace

TEST_CASE_METHOD(KeyFiles, "a key file is read as people have it") {
  const std::vector<std::string> keys{generate("ed25519"), generate("ecdsa"), generate("rsa")};
  CHECK(parse_public_keys("\xef\xbb\xbf# mine\r\n" + keys[0] + " ada at home\r\n\r\n  " + keys[1] +
                          "\t\n" + keys[2]) == keys);
  CHECK(parse_public_keys(keys[0] + " ada@home\r" + keys[1] + "\r# old\r" + keys[2] + '\r') ==
        keys);
  for (const std::string type : {"ed25519", "rsa"}) {
    const std::string block =
        test::run({"ssh-keygen", "-e", "-f", scratch / (type + ".pub")}).output;
    CHECK(parse_public_keys(block) == std::vector{keys[type == "rsa" ? 2 : 0]});
  }
}

TEST_CASE_METHOD(KeyFiles, "a wrong key file is refused with the cause") {
  using Catch::Contains;
  const std::string key = generate("ed25519");
  CHECK_THROWS_WITH(parse_public_keys(test::contents_of(scratch / "ed25519")), Contains("private"));
  CHECK_THROWS_WITH(parse_public_keys(key + "\n" + key.substr(0, 40)),
                    Contains("line 2") && Contains("cut short"));
  CHECK_THROWS_WITH(parse_public_keys("from=\"::1\" " + key), Contains("options"));
  CHECK_THROWS_WITH(parse_public_keys(key + " ada@home" + key), Contains("a second key"));
  CHECK_THROWS_WITH(parse_public_keys("hello"), Contains("not a public key"));
  CHECK_THROWS_WITH(parse_public_keys("\n# none\n"), Contains("no key"));
  CHECK_THROWS_WITH(parse_public_keys(std::string("\xff\xfes\0s\0", 6)), Contains("UTF-16"));
}

}  // namespace gloam::daemon
