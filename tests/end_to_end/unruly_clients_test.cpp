#include <catch2/catch.hpp>
#include <libssh2.h>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tcp.hpp"

namespace gloam::test {
namespace {

/// A visitor through libssh2, which lets a test choose what OpenSSH does not.
struct RawVisitor {
  explicit RawVisitor(const Server& server) : line(dial(server.port())) {
    libssh2_session_set_timeout(session.get(), 60'000);
    REQUIRE(libssh2_session_handshake(session.get(), line.get()) == 0);
    libssh2_userauth_list(session.get(), "play", 4);
    REQUIRE(libssh2_userauth_authenticated(session.get()) == 1);
  }

  LIBSSH2_CHANNEL* open(unsigned window, unsigned packet_size) const {
    return libssh2_channel_open_ex(session.get(), "session", 7, window, packet_size, nullptr, 0);
  }

  /// Returns the number of bytes that it took.
  std::size_t read_until(LIBSSH2_CHANNEL* channel,
                         const std::function<bool(const std::string&)>& holds) const {
    Emulator terminal({});
    std::size_t received = 0;
    libssh2_session_set_blocking(session.get(), 0);
    REQUIRE(eventually([&] {
      std::array<char, 4096> bytes;
      const std::size_t count =
          std::max<ssize_t>(libssh2_channel_read(channel, bytes.data(), bytes.size()), 0);
      received += count;
      terminal.feed({bytes.data(), count});
      return holds(terminal.text());
    }));
    libssh2_session_set_blocking(session.get(), 1);  // Otherwise freeing it gives up half way.
    return received;
  }

  daemon::Descriptor line;
  std::unique_ptr<LIBSSH2_SESSION, int (*)(LIBSSH2_SESSION*)> session{libssh2_session_init(),
                                                                      libssh2_session_free};
};

}  // namespace

TEST_CASE("a channel with tiny packets does not stop the server") {
  const Server server;
  const RawVisitor guest(server);
  LIBSSH2_CHANNEL* const channel = guest.open(65536, 10);
  REQUIRE(libssh2_channel_exec(channel, "help") == 0);
  std::array<char, 100> bytes;
  CHECK(libssh2_channel_read(channel, bytes.data(), bytes.size()) <= 0);
  CHECK(server.ask({"who"}).status == 0);
}

TEST_CASE("unknown keys and an odd terminal's name are no harm to a lobby") {
  const Server server;
  const Window window{.term = GENERATE("xterm", "hp2392")};
  server.lobby("play", window).await("Register").type("\x1b[$A\x1b[ As").await("No scores yet");
  server.telnet({}, window).await("Register").type("\x1b[$A\x1b[ As").await("No scores yet");
}

TEST_CASE("a telnet client that starts to compress is disconnected") {
  using namespace std::string_view_literals;
  const Server server;
  const auto line = dial(server.telnet_port());
  // These bytes are the request, and then zlib's form of FF FA 27 00 FF F0 FF FF.
  daemon::write_all(line.get(),
                    "\xff\xfa\x56\xff\xf0"
                    "\x78\x9c\xfb\xff\x4b\x9d\xe1\xff\x87\xff\xff\x01\x19\x89\x06\x0e"sv,
                    "send");
  CHECK(eventually([&] { return has_disconnected(line); }));
  server.telnet().await("Register");
}

TEST_CASE("silent connections keep nobody out and are timed out") {
  const Server server({"--set", "limits.handshake_seconds=3"});
  std::vector<daemon::Descriptor> silent(50);
  std::ranges::generate(silent, [&] { return dial(server.port()); });
  Client client = server.lobby();
  client.await("Register");
  CHECK(eventually([&] { return std::ranges::all_of(silent, has_disconnected); }));
  client.type("s").await("No scores yet");
}

TEST_CASE("a connection past the limit is refused at once") {
  const Server server({"--set", "limits.connections=1"});
  Client client = server.lobby();
  client.await("Register");
  CHECK_THAT(server.ask({"who"}).errors, Catch::Contains("the server is full"));
  server.telnet().await("the server is full");
  client.type("q").await_exit();
  CHECK(eventually([&] { return server.ask({"who"}).status == 0; }));
}

TEST_CASE("a player who stops reading delays nobody and gets a fresh screen later") {
  const Server server;
  server.add_player("bob");
  const RawVisitor guest(server);
  LIBSSH2_CHANNEL* const channel = guest.open(2048, 32768);
  REQUIRE(libssh2_channel_request_pty(channel, "xterm-256color") == 0);
  REQUIRE(libssh2_channel_shell(channel) == 0);
  const auto send = [&](const std::string& bytes) {
    REQUIRE(libssh2_channel_write(channel, bytes.data(), bytes.size()) == std::ssize(bytes));
  };
  send("rada\rsecret\rsecret\rtsmoth\r");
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
  CHECK(guest.read_until(channel, [&](const auto& screen) { return screen == expected; }) <
        64 * 1024);
}

TEST_CASE("a remote command gives its whole output every time") {
  const Server server;
  const std::string expected = server.ask({"help"}).output;
  REQUIRE(expected.ends_with("PLAYER REASON\n"));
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

TEST_CASE("a watcher who stops reading delays nobody and gets a fresh screen later") {
  const Server server;
  server.add_player("ada");
  Client player = server.play("ada", {"--seed", "moth"});
  begin_game(player);
  const RawVisitor guest(server);
  LIBSSH2_CHANNEL* const channel = guest.open(1024, 32768);
  REQUIRE(libssh2_channel_request_pty(channel, "xterm-256color") == 0);
  REQUIRE(libssh2_channel_exec(channel, "watch ada") == 0);
  player.await("Watching: a visitor");
  for (int count = 0; count < 100; ++count) {
    player.type("?").await("Help").type("\x1b[27u").await_gone("Help");
  }
  wait_until_turn(player, 2);
  CHECK(guest.read_until(channel, [](const auto& screen) { return turn_on(screen) == 2; }) <
        16 * 1024);
}

}  // namespace gloam::test
