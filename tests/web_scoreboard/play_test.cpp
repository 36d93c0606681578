#include <catch2/catch.hpp>

#include <csignal>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

/// A terminal at the far end of /socket/play.
class BrowserTab {
 public:
  explicit BrowserTab(const Server& server, const std::string& origin = "",
                      const WebSocket::Headers& headers = {})
      : socket_(server.web_port(), "/socket/play?columns=80&rows=24", origin, headers) {
    REQUIRE(socket_.status() == 101);
  }

  BrowserTab& type(const std::string& keys) {
    socket_.send_binary(keys);
    return *this;
  }

  BrowserTab& resize(protocol::Size size) {
    emulator_.resize(size);
    socket_.send_text(std::to_string(size.columns) + 'x' + std::to_string(size.rows));
    return *this;
  }

  BrowserTab& await(std::string_view text) {
    try {
      while (!contains(screen(), text)) {
        if (!receive()) {
          throw std::runtime_error("the socket closed");
        }
      }
    } catch (const std::runtime_error& error) {
      FAIL(error.what() << " while waiting for: " << text << "\nThe screen is:\n" << screen());
    }
    return *this;
  }

  /// Returns the reason for the close.
  std::string await_close() {
    while (receive()) {
    }
    return socket_.close_reason();
  }

  std::string screen() const { return emulator_.text(); }
  const std::string& transcript() const { return transcript_; }

 private:
  bool receive() {
    const auto bytes = socket_.receive();
    if (bytes) {
      emulator_.feed(*bytes);
      transcript_ += *bytes;
    }
    return bytes.has_value();
  }

  WebSocket socket_;
  Emulator emulator_{protocol::Size{}};
  std::string transcript_;
};

/// Registers as ada, and begins a practice sprint on the seed "moth".
BrowserTab& practise_in(BrowserTab& tab) {
  return tab.type("rada\rsecret\rsecret\rtsmoth\r").await("recommended").type("\r").await("Turn 0");
}

WebSocket::Headers forwarded_for(const std::string& address) {
  return {{"X-Forwarded-For", address}};
}

Words loopback_as_proxy() { return {"--set", "web.proxies=127.0.0.1"}; }

}  // namespace

using Catch::Contains;

TEST_CASE("a browser registers and plays a whole game that is then verified") {
  const Server server;
  const protocol::Replay expected = bot_replay("died");
  BrowserTab tab(server);
  tab.await("Register").type("rada\rsecret\rsecret\r").await("Logged in as ada");
  tab.type("ts" + expected.setup.seed_text + '\r').await("recommended");
  tab.type(typed(expected.log)).await("Press Enter").type("\r").await("How it ended");
  CHECK(server.await_verdict(1).at("verdict") == "verified");
  CHECK(server.game(1).at("score") == expected.result.number("score"));
  CHECK_THAT(tab.transcript(), Contains("38;5;") && Contains("─"));
  CHECK(tab.type("\x03").await_close().empty());
}

TEST_CASE("a browser's game follows its size and is saved when its tab closes") {
  const Server server;
  {
    BrowserTab tab(server);
    practise_in(tab).resize({120, 40}).type(".").await("Turn 1");
    CHECK(eventually([&] { return typed(server.unfinished_log(1)) == "\r."; }));
    CHECK(std::ranges::count(server.unfinished_log(1), protocol::resize_event({120, 40}).value,
                             &protocol::Event::value) == 1);
    CHECK(server.game(1).at("state") == "live");
  }
  CHECK(eventually([&] { return server.game(1).at("state") == "saved"; }));
  CHECK(eventually([&] { return server.engines().empty(); }));
  BrowserTab(server).type("lada\rsecret\r").await("Resume your practice").type("t").await("Turn 1");
}

TEST_CASE("a login by SSH takes a browser's game over and the browser can take it back") {
  const Server server;
  BrowserTab tab(server);
  practise_in(tab).type(".").await("Turn 1");
  Client ssh = server.lobby();
  ssh.await("Log in").type("lada\rsecret\r").await("open elsewhere").type("t").await("Turn 1");
  tab.await("Another login has taken over");
  wait_until_turn(ssh, 2);
  tab.await("open elsewhere").type("t").await("Turn 2");
  ssh.await("Another login has taken over");
}

TEST_CASE("a browser's flood of keys is refused and its game is saved") {
  const Server server({"--set", "limits.keys_per_second=20"});
  BrowserTab tab(server);
  practise_in(tab);
  for (int count = 0; count < 5; ++count) {
    tab.type(std::string(60'000, '~'));
  }
  CHECK_THAT(tab.await_close(), Catch::StartsWith("Keys came faster than the limit"));
  CHECK(eventually([&] { return server.game(1).at("state") == "saved"; }));
  BrowserTab(server).await("Register");
}

TEST_CASE("a browser that stops reading delays nobody and gets a fresh screen later") {
  const Server server;
  server.add_player("bob");
  BrowserTab tab(server);
  practise_in(tab);
  const std::size_t before_repaint = tab.transcript().size();
  tab.type("\x12.").await("Turn 1");
  const std::size_t repaint_bytes = tab.transcript().size() - before_repaint;

  // This is several times what the kernel holds for a socket.
  constexpr std::size_t asked_bytes = 1024 * 1024;
  std::string keys = "\r.";
  for (std::size_t bytes = 0; bytes < asked_bytes; bytes += repaint_bytes) {
    tab.type("\x12~");
    keys += '~';
    REQUIRE(eventually([&] { return typed(server.unfinished_log(1)) == keys; }));
  }
  tab.type(".");
  Client other = server.play("bob");
  give_up(begin_game(other));
  CHECK(tab.await("Turn 2").transcript().size() < asked_bytes / 2);
}

TEST_CASE("a ban on an address ends its browser's session and refuses the next") {
  const Server server(loopback_as_proxy());
  BrowserTab inside(server, "", forwarded_for("127.0.0.9"));
  practise_in(inside);
  REQUIRE(server.gloam({"admin", "ban", "127.0.0.8/30", "floods"}).status == 0);
  CHECK(inside.await_close() == "Your address is banned: floods. Your game is saved.");
  BrowserTab next(server, "", forwarded_for("127.0.0.10"));
  CHECK(next.await_close() == "Your address is banned: floods.");
  CHECK_THAT(next.screen(), Contains("banned: floods"));
  BrowserTab(server, "", forwarded_for("127.0.0.12")).await("Register");
}

TEST_CASE("a browser holds one of the places that SSH and telnet share") {
  const Server server({"--set", "limits.connections=1"});
  {
    BrowserTab tab(server);
    tab.await("Register");
    CHECK(BrowserTab(server).await_close() == "The server is full; try again later.");
    CHECK_THAT(server.ask({"who"}).errors, Contains("the server is full"));
  }
  CHECK(eventually([&] { return server.ask({"who"}).status == 0; }));
}

TEST_CASE("a browser is warned before a password unless it came by TLS or from loopback") {
  const Server server(loopback_as_proxy());
  const auto password_form = [&](const std::string& scheme, const std::string& address) {
    BrowserTab tab(server, scheme + "://127.0.0.1:" + std::to_string(server.web_port()),
                   forwarded_for(address));
    return tab.await("Log in").type("l").await("Name:").screen();
  };
  CHECK_THAT(password_form("http", "192.0.2.1"),
             Contains("This line is not encrypted") && !Contains("Telnet"));
  CHECK_THAT(password_form("https", "192.0.2.1"), !Contains("not encrypted"));
  CHECK_THAT(password_form("http", "127.0.0.1"), !Contains("not encrypted"));
}

TEST_CASE("the lobby's socket names what is wrong with a request") {
  const Server server;
  CHECK(WebSocket(server.web_port(), "/socket/play", "http://elsewhere.example").status() == 403);
  CHECK(WebSocket(server.web_port(), "/socket/play?columns=wide").status() == 400);
  CHECK(WebSocket(server.web_port(), "/socket/play?term=vt100").status() == 400);
  WebSocket socket(server.web_port(), "/socket/play?columns=60000&rows=60000");
  REQUIRE(socket.receive());
  socket.send_text("-5x99999999999");
  socket.send_text("hello");
  while (socket.receive()) {
  }
  CHECK_THAT(socket.close_reason(), Contains("must be a size"));
}

TEST_CASE("a stop of the server tells its browsers and keeps their games") {
  Server server;
  BrowserTab player(server);
  practise_in(player).type(".").await("Turn 1");
  BrowserTab guest(server);
  guest.await("Register");
  // This tab never reads its farewell, so its lobby is still there when the loops stop.
  const BrowserTab deaf(server);
  CHECK(server.stop(SIGTERM) == 0);
  player.await("The server is stopping. Your game is saved.");
  guest.await("The server is stopping.");
  server.start();
  CHECK(server.game(1).at("state") == "saved");
  BrowserTab(server).type("lada\rsecret\r").await("Resume your practice").type("t").await("Turn 1");
}

}  // namespace gloam::test
