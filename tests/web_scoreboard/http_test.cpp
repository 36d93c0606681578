#include <catch2/catch.hpp>
#include <sys/socket.h>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tcp.hpp"

namespace gloam::test {
namespace {

/// Returns all that the server answers to these bytes before it disconnects.
std::string answer_to_bytes(const Server& server, std::string_view bytes) {
  const daemon::Descriptor line = dial(server.web_port());
  daemon::write_all(line.get(), bytes, "send");
  std::string answer;
  REQUIRE(eventually([&] {
    std::array<char, 4096> buffer{};
    const ssize_t count = recv(line.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    answer.append(buffer.data(), std::max<ssize_t>(count, 0));
    return count == 0;
  }));
  return answer;
}

}  // namespace

TEST_CASE("every answer has the strict policy") {
  const Server server;
  for (const char* const target :
       {"/", "/nowhere", "/api/v1/games", "/assets/palette.css", "/xlogfile"}) {
    const Fetched answer = server.get(target);
    CHECK_THAT(answer.header("content-security-policy"),
               Catch::StartsWith("default-src 'none'; script-src 'self'; style-src 'self';"));
    CHECK_THAT(answer.header("content-security-policy"), !Catch::Contains("unsafe"));
    CHECK(answer.header("x-content-type-options") == "nosniff");
  }
}

TEST_CASE("assets come from the program and are sent again only when changed") {
  const Server server;
  const Fetched first = server.get("/assets/styles/site.css");
  CHECK(first.body == contents_of(source_folder() / "web-scoreboard/assets/styles/site.css"));
  CHECK(first.header("content-type") == "text/css; charset=utf-8");
  CHECK(server.get("/assets/styles/site.css", {"-H", "If-None-Match: " + first.header("etag")})
            .status == 304);
  CHECK(
      server.get("/assets/palette.css", {"-H", "If-None-Match: " + first.header("etag")}).status ==
      200);
  CHECK(server.get("/assets/../templates/layout.mustache").status == 404);
}

TEST_CASE("an error takes the form that suits the client") {
  const Server server;
  CHECK(server.get("/games/7").body == "there is no game '7'\n");
  CHECK(nlohmann::json::parse(server.get("/api/v1/games/7").body) ==
        nlohmann::json{{"error", "there is no game '7'"}});
  CHECK(server.get("/api/v1/games/%00").header("content-type") == "application/json");
  const Fetched page = server.get("/%3Cb%3E", {"-H", "Accept: text/html"});
  CHECK(page.status == 404);
  CHECK_THAT(page.body, Catch::Contains("/&lt;b&gt;") && !Catch::Contains("/<b>"));
  for (const char* const id : {"0", "-1", "1x", "99999999999999999999999"}) {
    CHECK(server.get(std::string("/games/") + id).status == 404);
  }
}

TEST_CASE("a parameter that is not text is refused by name") {
  const Server server;
  for (const char* const value :
       {"%00", "a%0d%0aSet-Cookie:x", "%ff", "%c2%9b", "%ed%a0%80", "a&q=b"}) {
    const Fetched answer = server.get(std::string("/games?q=") + value);
    CHECK(answer.status == 400);
    CHECK_THAT(answer.body, Catch::StartsWith("the parameter 'q'"));
  }
  CHECK(server.get("/games?q=100%").status == 400);
  CHECK(server.get("/games?q=caf%C3%A9+[a|b]&&player=").status == 200);
  CHECK_THAT(server.get("/games?q=%2B1+dagger").body, Catch::Contains("value=\"+1 dagger\""));
}

TEST_CASE("requests that are oversized or slow or not for reading are refused") {
  const Server server({"--set", "limits.web_request_seconds=1"});
  CHECK(server.get("/?q=" + std::string(9000, 'a')).status == 431);
  CHECK(server.get("/", {"-H", "Cookie: " + std::string(60000, 'a')}).status == 431);
  CHECK(server.get("/", {"--data", "a=b"}).header("allow") == "GET, HEAD");
  CHECK_THAT(
      answer_to_bytes(server, "GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n"),
      Catch::StartsWith("HTTP/1.1 413"));
  CHECK_THAT(
      answer_to_bytes(server, "GET / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"),
      Catch::StartsWith("HTTP/1.1 413"));
  CHECK_THAT(answer_to_bytes(server, "GET / HTTP/1.1\r\nHost: a\r\n"),
             Catch::StartsWith("HTTP/1.1 408"));
  CHECK_THAT(answer_to_bytes(server, "SSH-2.0-OpenSSH\r\n\r\n"), Catch::StartsWith("HTTP/1.1 400"));
  CHECK(answer_to_bytes(server, "").empty());
  CHECK(server.get("/", {"-H", "Host: a;rm"}).status == 400);
  CHECK(server.get("/healthz").body == "ok\n");
}

TEST_CASE("requests on one connection are answered in order and a HEAD has no body") {
  const Server server;
  const std::string answers =
      answer_to_bytes(server,
                      "HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\nGET /nowhere HTTP/1.1\r\nHost: "
                      "a\r\n\r\nGET /healthz HTTP/1.0\r\n\r\n");
  CHECK_THAT(answers, Catch::Contains("Length: 3\r\nCache-Control: no-store\r\n\r\nHTTP/1.1 404") &&
                          Catch::EndsWith("\r\n\r\nok\n"));
}

TEST_CASE("a socket opens for this site's pages alone") {
  Server server;
  const std::string port = std::to_string(server.web_port());
  CHECK(WebSocket(server.web_port(), "/socket/play").status() == 101);
  for (const std::string& origin : Words{"http://other.example:" + port, "http://127.0.0.1:1",
                                         "null", "http://127.0.0.1:" + port + "@other.example"}) {
    CHECK(WebSocket(server.web_port(), "/socket/play", origin).status() == 403);
  }
  CHECK(server.get("/socket/play").status == 426);
  server.stop(SIGTERM);
  server.start({"--set", "web.url=HTTPS://Gloam.example:443/"});
  CHECK(WebSocket(server.web_port(), "/socket/play", "https://gloam.example").status() == 101);
  CHECK(WebSocket(server.web_port(), "/socket/play", "http://gloam.example").status() == 403);
  CHECK(WebSocket(server.web_port(), "/socket/play").status() == 403);
}

TEST_CASE("requests are limited for each client also behind a proxy") {
  const Server server({"--set", "limits.web_requests_per_minute=1", "--set",
                       "limits.spare_loopback=false", "--set", "web.proxies=127.0.0.1"});
  const auto status_for = [&](const std::string& client, const std::string& from) {
    return server.get("/healthz", {"-H", "X-Forwarded-For: " + client, "--interface", from}).status;
  };
  CHECK(status_for("192.0.2.1", "127.0.0.1") == 200);
  CHECK(status_for("192.0.2.9, 192.0.2.1", "127.0.0.1") == 429);
  CHECK(status_for("192.0.2.2", "127.0.0.1") == 200);
  CHECK(status_for("192.0.2.3", "127.0.0.2") == 200);
  CHECK(status_for("192.0.2.4", "127.0.0.2") == 429);
}

TEST_CASE("a full site says so and leaves room for players") {
  const Server server(
      {"--set", "limits.web_connections=1", "--set", "limits.web_request_seconds=600"});
  const daemon::Descriptor silent = dial(server.web_port());
  CHECK(server.get("/").status == 429);
  CHECK(server.ask({"who"}).status == 0);
}

TEST_CASE("pages that wait for the database delay no key") {
  const Server server;
  server.add_player("ada");
  Client player = server.play("ada");
  begin_game(player);
  sql::Connection locker = server.database();
  const sql::Transaction transaction(locker);
  locker.run("set local idle_in_transaction_session_timeout = 0");
  locker.run("lock table accounts");
  std::vector<daemon::Descriptor> visitors;
  for (int count = 0; count < 100; ++count) {
    visitors.push_back(dial(server.web_port()));
    daemon::write_all(visitors.back().get(), "GET /players/ada HTTP/1.0\r\n\r\n", "send");
  }
  REQUIRE(
      eventually([&] { return !locker.run("select from pg_locks where not granted").empty(); }));
  wait_until_turn(player, 5);
  CHECK(server.get("/assets/palette.css").status == 200);
  CHECK_FALSE(has_disconnected(visitors.back()));
}

TEST_CASE("the site runs alone against another server's database") {
  const Server server;
  server.add_player("ada");
  Process alone(Words{gloam_program(), "serve", "--data", server.scratch() / "data", "--ssh", "off",
                      "--telnet", "off", "--web", "127.0.0.1:0", "--set",
                      "ssh.address=gloam.example:22"});
  REQUIRE(eventually([&] { return contains(alone.output(), "Signing key"); }));
  REQUIRE_THAT(alone.output(), Catch::StartsWith("ready ssh=off telnet=off web=127.0.0.1:"));
  const int port = std::stoi(alone.output().substr(alone.output().find(':') + 1));
  CHECK(fetch(port, "/players/ADA").status == 200);
  CHECK_THAT(fetch(port, "/").body, Catch::Contains("ssh play@gloam.example"));
}

TEST_CASE("a bad setting of the site is named") {
  for (const char* const setting :
       {"web.url=gloam.example", "web.url=https://a/b", "web.proxies=nginx", "ssh.address=a b"}) {
    const Ran ran = run({gloam_program(), "serve", "--set", setting});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.errors, Catch::Contains(" is not a"));
  }
}

}  // namespace gloam::test
