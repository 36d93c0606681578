#include <arpa/inet.h>
#include <catch2/catch.hpp>
#include <libssh2.h>
#include <sys/socket.h>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

daemon::Descriptor dial(const Server& server) {
  daemon::Descriptor line(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(server.port()),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  REQUIRE(connect(line.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  return line;
}

bool has_hung_up(const daemon::Descriptor& line) {
  std::array<char, 4096> bytes;
  return recv(line.get(), bytes.data(), bytes.size(), MSG_DONTWAIT) == 0;
}

/// A guest through libssh2, which lets a test choose what OpenSSH does not.
struct RawGuest {
  explicit RawGuest(const Server& server) : line(dial(server)) {
    libssh2_session_set_timeout(session.get(), 60'000);
    REQUIRE(libssh2_session_handshake(session.get(), line.get()) == 0);
    libssh2_userauth_list(session.get(), "play", 4);
    REQUIRE(libssh2_userauth_authenticated(session.get()) == 1);
  }

  LIBSSH2_CHANNEL* open(unsigned window, unsigned packet_size) const {
    return libssh2_channel_open_ex(session.get(), "session", 7, window, packet_size, nullptr, 0);
  }

  daemon::Descriptor line;
  std::unique_ptr<LIBSSH2_SESSION, int (*)(LIBSSH2_SESSION*)> session{libssh2_session_init(),
                                                                      libssh2_session_free};
};

}  // namespace

TEST_CASE("a channel with tiny packets does not stop the server") {
  const Server server;
  const RawGuest guest(server);
  LIBSSH2_CHANNEL* const channel = guest.open(65536, 10);
  REQUIRE(libssh2_channel_exec(channel, "help") == 0);
  std::array<char, 100> bytes;
  CHECK(libssh2_channel_read(channel, bytes.data(), bytes.size()) <= 0);
  CHECK(server.ask({"who"}).status == 0);
}

TEST_CASE("silent connections keep nobody out and are timed out") {
  const Server server({"--set", "limits.handshake_seconds=3"});
  std::vector<daemon::Descriptor> silent(50);
  std::ranges::generate(silent, [&] { return dial(server); });
  Client client = server.lobby();
  client.await("Register");
  CHECK(eventually([&] { return std::ranges::all_of(silent, has_hung_up); }));
  client.type("s").await("No scores yet");
}

TEST_CASE("a connection past the limit is refused at once") {
  const Server server({"--set", "limits.connections=1"});
  Client client = server.lobby();
  client.await("Register");
  CHECK(server.ask({"who"}).status == 255);
  client.type("q").await_exit();
  CHECK(eventually([&] { return server.ask({"who"}).status == 0; }));
}

TEST_CASE("a player who stops reading delays nobody and gets a fresh screen later") {
  const Server server;
  server.add_player("bob");
  const RawGuest guest(server);
  LIBSSH2_CHANNEL* const channel = guest.open(2048, 32768);
  REQUIRE(libssh2_channel_request_pty(channel, "xterm-256color") == 0);
  REQUIRE(libssh2_channel_shell(channel) == 0);
  const auto send = [&](const std::string& bytes) {
    REQUIRE(libssh2_channel_write(channel, bytes.data(), bytes.size()) == std::ssize(bytes));
  };
  send("rada\rsecret\rsecret\rtmoth\r");
  // Each repaint is some 2 KB, and the channel's window stays shut.
  std::string keys = "\r";
  constexpr int repaint_count = 300;
  for (int count = 0; count < repaint_count; ++count) {
    send(keys.substr(keys.size() - 1) + '\x12');
    REQUIRE(eventually([&] { return typed(server.unfinished_log(1)) == keys; }));
    keys += '~';
  }
  send("..");
  Client other = server.play("bob");
  give_up(begin_game(other));

  const std::string expected = screen_after(practice_setup("moth"), "\r..");
  Emulator terminal({});
  std::size_t received = 0;
  libssh2_session_set_blocking(guest.session.get(), 0);
  CHECK(eventually([&] {
    std::array<char, 4096> bytes;
    const auto count = libssh2_channel_read(channel, bytes.data(), bytes.size());
    received += std::max<ssize_t>(count, 0);
    terminal.feed({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
    return terminal.text() == expected;
  }));
  CHECK(received < 64 * 1024);
}

TEST_CASE("a remote command gives its whole output every time") {
  const Server server;
  const std::string expected = server.ask({"help"}).output;
  REQUIRE(expected.ends_with("resume that\n"));
  for (int count = 0; count < 200; ++count) {
    const Ran ran = run(server.ssh("play", {"-oKexAlgorithms=curve25519-sha256"}) + Words{"help"});
    REQUIRE(ran.status == 0);
    REQUIRE(ran.output == expected);
  }
}

TEST_CASE("output stays whole through changes of keys") {
  const Server server;
  CHECK(run(server.ssh("play", {"-oRekeyLimit=64K"}) +
            Words{"engine", practice_setup("moth").ruleset})
            .output == contents_of(real_engine()));
}

}  // namespace gloam::test
