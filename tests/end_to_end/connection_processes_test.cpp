#include <catch2/catch.hpp>
#include <sys/socket.h>

#include <list>

#include "ops/bench/fixtures/process_usage.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tcp.hpp"

namespace gloam::test {
namespace {

/// Returns the one connection process that `act` adds.
pid_t process_added_by(const Server& server, const std::function<void()>& act) {
  const std::vector<pid_t> before = server.connections();
  act();
  std::vector<pid_t> added = server.connections();
  std::erase_if(added, [&](pid_t id) { return std::ranges::count(before, id) > 0; });
  REQUIRE(added.size() == 1);
  return added.front();
}

std::string await_greeting(const daemon::Descriptor& line, std::size_t size = 1) {
  std::string bytes;
  REQUIRE(eventually([&] { return (bytes += take_bytes(line)).size() >= size; }));
  return bytes;
}

}  // namespace

TEST_CASE("killing a connection's process drops that client alone, and loses no key") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  server.add_password_player("cy");
  Client bob = server.play("bob");
  bob.await("Who goes down").type("\r").await("Turn 0");
  std::optional<Client> victim;

  SECTION("before the key exchange, or telnet's negotiation") {
    daemon::Descriptor line;
    const int port = GENERATE(0, 1) == 0 ? server.port() : server.telnet_port();
    kill(process_added_by(server, [&] { await_greeting(line = dial(port)); }), SIGKILL);
    CHECK(eventually([&] { return has_disconnected(line); }));
  }
  SECTION("by a crash, which is logged") {
    daemon::Descriptor line;
    kill(process_added_by(server, [&] { await_greeting(line = dial(server.port())); }), SIGSEGV);
    CHECK(eventually([&] { return contains(server.log(), "process crashed with signal 11"); }));
  }
  SECTION("during a login") {
    kill(process_added_by(server, [&] { victim.emplace(server.ssh("cy")).await("password:"); }),
         SIGKILL);
    CHECK(victim->type("secret\r").await_exit() == 255);
  }
  SECTION("in a lobby over telnet") {
    kill(process_added_by(server,
                          [&] {
                            victim
                                .emplace(Words{"inetutils-telnet", "127.0.0.1",
                                               std::to_string(server.telnet_port())})
                                .await("Look up");
                          }),
         SIGKILL);
    victim->await("Connection closed");
  }
  SECTION("in a game") {
    const pid_t process = process_added_by(server, [&] {
      victim.emplace(server.ssh("ada", {"-t"}) + Words{"play sprint"})
          .await("Who goes down")
          .type("\r")
          .await("Turn 0");
    });
    victim->type(".").await("Turn 1").type(".").await("Turn 2");
    kill(process, SIGKILL);
    CHECK(victim->await_exit() == 255);
    server.resume("ada").await("Turn 2");
  }
  bob.type(".").await("Turn 1");
}

TEST_CASE("the parent of the connections comes back by itself, and none outlives the server") {
  Server server;
  Client visitor = server.lobby();
  visitor.await("Look up");
  kill(server.connection_parent(), SIGKILL);
  CHECK(visitor.await_exit() == 255);
  Client next = server.lobby();
  next.await("Look up");

  std::vector<pid_t> processes = server.connections();
  processes.push_back(server.connection_parent());
  server.stop(SIGKILL);
  CHECK(eventually([&] { return std::ranges::none_of(processes, is_alive); }));
}

TEST_CASE("forked connections do not share their random numbers") {
  const Server server;
  const auto cookie = [&] {
    const daemon::Descriptor line = dial(server.port());
    daemon::write_all(line.get(), "SSH-2.0-test\r\n", "send");
    // The cookie follows the packet's length, its padding's length and SSH_MSG_KEXINIT.
    const std::string bytes = await_greeting(line, 200);
    const std::string packet = bytes.substr(bytes.find('\n') + 1);
    REQUIRE(packet.at(5) == 20);
    return packet.substr(6, 16);
  };
  CHECK(cookie() != cookie());
}

TEST_CASE("a thousand unfinished handshakes cost bounded memory, and others still log in") {
  constexpr int count = 1000;
  daemon::raise_descriptor_limit();
  const Server server({"--set", "limits.handshake_seconds=600"});
  server.add_player("ada");
  std::list<daemon::Descriptor> lines;
  for (int index = 0; index < count; ++index) {
    daemon::write_all(lines.emplace_back(dial(server.port())).get(), "SSH-2.0-slow\r\n", "send");
  }
  for (const daemon::Descriptor& line : lines) {
    await_greeting(line);
  }
  server.play("ada").await("Who goes down").type("\r").await("Turn 0").type(".").await("Turn 1");

  const ops::ProcessUsage usage(server.connection_parent());
  CHECK(usage.counts().connections > count);
  CHECK(usage.kib().connections / count < 400);
  lines.clear();
  CHECK(eventually([&] { return server.connections().empty(); }));
}

TEST_CASE("every kind of key logs in, to a server with every kind of host key") {
  Server server;
  const Scratch& scratch = server.scratch();
  const auto make_key = [&](const std::string& name, const std::string& type,
                            const std::string& bits) {
    REQUIRE(
        run({"ssh-keygen", "-q", "-t", type, "-b", bits, "-N", "", "-f", scratch / name}).status ==
        0);
  };
  make_key("rsa", "rsa", "2048");
  for (const char* const bits : {"256", "384", "521"}) {
    make_key(std::string("ecdsa") + bits, "ecdsa", bits);
  }
  for (const char* const name : {"rsa", "ecdsa256", "ecdsa384", "ecdsa521"}) {
    REQUIRE(server.gloam({"user", "add", name, "--key", scratch / name + ".pub"}).status == 0);
  }
  for (const char* const name : {"rsa", "ecdsa384"}) {
    REQUIRE(server.gloam({"host-key", "import", scratch / name}).status == 0);
  }
  // This key is stored as release 128cd1b stored it, and then migrated.
  sql::Connection database = server.database();
  database.run("update account_keys set public_key = replace(public_key, 'nistp521', 'nistp256')");
  database.run(R"(
    create function run_text(script text) returns void language plpgsql
    as $$ begin execute script; end $$)");
  database.run("select run_text($1)",
               {contents_of(source_folder() / "sql/migrations/0026_ecdsa_key_types.sql")});
  server.stop(SIGTERM);
  server.start();

  for (const auto& [name, algorithm, host_algorithm] : std::vector<std::array<std::string, 3>>{
           {"rsa", "rsa-sha2-512", "rsa-sha2-256"},
           {"rsa", "rsa-sha2-256", "rsa-sha2-512"},
           {"ecdsa256", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384"},
           {"ecdsa384", "ecdsa-sha2-nistp384", "ssh-ed25519"},
           {"ecdsa521", "ecdsa-sha2-nistp521", "ssh-ed25519"}}) {
    CAPTURE(algorithm, host_algorithm);
    // The small limit makes the client exchange keys again in the middle of the output.
    const Ran ran = run(server.ssh(name, {"-i", scratch / name, "-oBatchMode=yes",
                                          "-oRekeyLimit=256", "-oUserKnownHostsFile=/dev/null",
                                          "-oPubkeyAcceptedAlgorithms=" + algorithm,
                                          "-oHostKeyAlgorithms=" + host_algorithm}) +
                        Words{"help"});
    CHECK(ran.errors.empty());
    CHECK(ran.status == 0);
  }
}

}  // namespace gloam::test
