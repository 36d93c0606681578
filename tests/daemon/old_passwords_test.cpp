#include "daemon/accounts/old_passwords.hpp"

#include <catch2/catch.hpp>

#include "game/protocol/wire/crypto.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::daemon {
namespace {

std::string hash_by_perl(const std::string& password, const std::string& setting) {
  protocol::start_crypto();
  return test::run({"perl", "-e", "print crypt($ARGV[0], $ARGV[1])", password, setting}).output;
}

}  // namespace

TEST_CASE("every kind of old hash is checked from inside Argon2id") {
  const std::string setting =
      GENERATE("se", "X9", "se..............", "$1$saltsalt", "$5$salt", "$6$rounds=1000$salt",
               "$2b$04$abcdefghijklmnopqrstuu", "$y$j75$saltsalt");
  CAPTURE(setting);
  const std::string hash = hash_by_perl("sesame1234", setting);
  REQUIRE(is_old_hash(hash));
  const std::string stored = wrap_old_hash(hash);
  CHECK_THAT(stored,
             Catch::Contains("$argon2id$") && !Catch::Contains(hash.substr(hash.size() - 8)));
  CHECK(holds_unused_old_hash(stored));
  CHECK(holds_this_old_hash(stored, hash));
  CHECK_FALSE(check_old_password(stored, "sesame4321"));
  CHECK_FALSE(check_old_password(stored, hash));
  CHECK_FALSE(check_old_password(stored, ""));
  const auto successor = check_old_password(stored, "sesame1234");
  REQUIRE(successor);
  CHECK_FALSE(holds_unused_old_hash(*successor));
  CHECK(holds_old_hash(*successor) == (hash.size() == 13));
}

TEST_CASE("a DES hash never shows a salt that is its password's start, nor learns a slip") {
  const std::string salt = GENERATE("se", "X9");
  const std::string hash = hash_by_perl("sesame1234", salt);
  const std::string wrapped = wrap_old_hash(hash);
  for (const std::string& stored : {hash, wrapped}) {
    const std::string used = check_old_password(stored, "sesame12TYPO").value();
    CHECK(check_old_password(used, "sesame1234") == used);
    CHECK_FALSE(check_old_password(used, "sesame1"));
    for (const std::string& each : {wrapped, used}) {
      CHECK_THAT(each.substr(0, each.find("$argon2id$")), !Catch::Contains(":se"));
    }
  }
  CHECK_THAT(check_old_password(wrap_old_hash(hash_by_perl("sesame", salt)), "sesame").value(),
             Catch::StartsWith("$argon2id$"));
}

}  // namespace gloam::daemon
