#include <catch2/catch.hpp>

#include "daemon/base/system/text.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

Words with_rsa_key() { return {"--set", "ssh.make_rsa_key=true"}; }

std::string new_host_key(const Server& server, const std::string& type, const std::string& bits) {
  std::string file = server.scratch() / (type + bits);
  REQUIRE(run({"ssh-keygen", "-q", "-t", type, "-b", bits, "-N", "", "-f", file}).status == 0);
  return file;
}

/// Connects as a client that trusts only the keys in this file.
Ran visit_knowing(const Server& server, const std::string& known_hosts) {
  return run(server.ssh("play", {"-oStrictHostKeyChecking=yes", "-oUpdateHostKeys=no",
                                 "-oUserKnownHostsFile=" + known_hosts}) +
             Words{"who"});
}

}  // namespace

TEST_CASE("a client that lacks Ed25519 plays through new key exchanges") {
  const Server server(with_rsa_key() + Words{"--set", "limits.spare_loopback=false"});
  server.add_player("ada");
  Client client(server.ssh("ada", {"-t", "-oRekeyLimit=256",
                                   "-oHostKeyAlgorithms=ecdsa-sha2-nistp256,rsa-sha2-256"}) +
                Words{"play", "sprint"});
  wait_until_turn(begin_game(client), 6);
  const std::string known = run({"ssh-keygen", "-lf", server.scratch() / "known_hosts"}).output;
  CHECK_THAT(known, Catch::StartsWith("3072 "));
  const std::string fingerprint = known.substr(known.find("SHA256:"), 50);
  CHECK_THAT(server.greeting(), Catch::Contains(fingerprint + " (RSA)"));
  CHECK_THAT(server.get("/").body, Catch::Contains("(RSA)"));
  CHECK(run(server.ssh("play", {"-oHostKeyAlgorithms=ssh-rsa"}) + Words{"who"}).status == 255);
}

TEST_CASE("clients know imported host keys of each type until those are replaced") {
  Server server;
  const Words keys{new_host_key(server, "ed25519", "256"), new_host_key(server, "ecdsa", "256"),
                   new_host_key(server, "rsa", "2048")};
  const Words import{"host-key", "import"};
  CHECK_THAT(server.gloam(import + Words{new_host_key(server, "rsa", "1024")}).errors,
             Catch::Contains("2048 to 4096 bits"));
  CHECK_THAT(server.gloam(import + Words{keys[1], new_host_key(server, "ecdsa", "384")}).errors,
             Catch::Contains("one host key of each type"));
  REQUIRE(server.gloam(import + keys).status == 0);
  const auto visit_with = [&](const std::string& key) {
    return visit_knowing(server, server.scratch().write("hosts", "* " + contents_of(key + ".pub")));
  };
  server.stop(SIGTERM);
  server.start(with_rsa_key());
  for (const std::string& key : keys) {
    CAPTURE(key);
    CHECK(visit_with(key).status == 0);
  }

  Ran replaced;
  // A key as old as the node, to the second, is taken for the node's own.
  REQUIRE(eventually([&] {
    replaced = server.gloam({"host-key", "replace"});
    return contains(server.gloam({"status"}).output, "still serves a replaced host key");
  }));
  REQUIRE(replaced.status == 0);
  server.stop(SIGTERM);
  server.start();
  for (const std::string& key : keys) {
    CAPTURE(key);
    CHECK_THAT(visit_with(key).errors, Catch::Contains("Host key verification failed"));
  }
  const std::vector<std::string> shown =
      daemon::lines_of(server.gloam({"host-key", "show"}).output);
  REQUIRE(shown.size() == 2);
  for (const std::string& fingerprint : shown) {
    CHECK(contains(replaced.output, fingerprint));
    CHECK(contains(server.greeting(), fingerprint));
  }
  CHECK_THAT(server.gloam({"admin", "log"}).output, Catch::Contains("replace-host-key"));
}

}  // namespace gloam::test
